"""What the manifests declare, and once declared."""
