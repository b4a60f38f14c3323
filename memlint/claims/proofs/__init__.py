"""When an earlier statement can go, with nothing that is still true lost. gc acts on these."""
