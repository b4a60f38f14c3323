"""Reading a project's settings over the user's."""

import os
import re
from pathlib import Path
from typing import Any, get_args

import msgspec

from memlint.config.schema import Config, EntryField, Table
from memlint.formats.text import MEBIBYTE, Fault, read_bytes
from memlint.model.environment import Environment
from memlint.model.errors import MemlintError
from memlint.model.finding import Severity
from memlint.model.wording import did_you_mean

CONFIG_NAME = "memlint.toml"
# Lists that add up across the two files; any other value of the project's replaces the user's.
_ADDITIVE = frozenset({"extend-select", "exclude", "paths", "guards"})


def load_config(root: Path, environment: Environment) -> tuple[Config, Config]:
    """The settings in force, and the user's own, which alone may name places outside `root`."""
    user = _read(environment.config_dir / CONFIG_NAME)
    source = project_config_file(root)
    project = _read(source) if source else {}
    if "notify" in project:
        raise MemlintError(
            f"{source}: a repository may not name notification targets; "
            f"move [notify] to {environment.config_dir / CONFIG_NAME}"
        )
    if not user and not project:
        return Config(), Config()
    return msgspec.convert(_merge(user, project), Config), msgspec.convert(user, Config)


def project_config_file(root: Path) -> Path | None:
    if os.path.lexists(root / CONFIG_NAME):
        return root / CONFIG_NAME
    manifest = read_bytes(root / "pyproject.toml", MEBIBYTE)
    configured = isinstance(manifest, bytes) and b"tool.memlint" in manifest
    return root / "pyproject.toml" if configured else None


def _read(path: Path) -> dict[str, Any]:
    if not os.path.lexists(path):
        return {}
    import tomllib

    data = read_bytes(path, MEBIBYTE)
    if isinstance(data, Fault):
        raise MemlintError(f"cannot read {path}: {data.cause}")
    try:
        table = tomllib.loads(data.decode("utf-8-sig"))
        if path.name != CONFIG_NAME or list(table) == ["tool"]:
            table = table.get("tool", {}).get("memlint", {})
        table = _normalise(table, Config)
        msgspec.convert(table, Config)
    except UnicodeDecodeError:
        raise MemlintError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise MemlintError(f"{path}: {_explain(error)}") from None
    return dict(table)


def _explain(error: Exception) -> str:
    message = str(error).replace("`$.", "`")
    if found := re.fullmatch(r"Invalid enum value (.*) - at `(.*?)(?:\[.*)?`", message):
        choices = get_args(EntryField) if found[2].endswith("require") else Severity
        return f"`{found[2]}` cannot be {found[1]}; choose from {', '.join(choices)}"
    return message


def _normalise(table: Any, schema: type[Table], prefix: str = "") -> Any:
    """Accept `ttl_days` and `TTL-Days` for `ttl-days`, and name the key nearest an unknown one."""
    if isinstance(table, list):
        return [_normalise(item, schema, prefix) for item in table]
    if not isinstance(table, dict):
        return table
    fields = {field.encode_name: field for field in msgspec.structs.fields(schema)}
    result = {}
    for written, value in table.items():
        key = written.lower().replace("_", "-")
        if key not in fields:
            raise ValueError(f"unknown key `{prefix}{written}`{_suggest(key, schema, prefix)}")
        inner = _table_type(fields[key].type)
        result[key] = _normalise(value, inner, f"{key}.") if inner else value
    return result


def _table_type(annotation: Any) -> type[Table] | None:
    candidates = (annotation, *getattr(annotation, "__args__", ()))
    return next((c for c in candidates if isinstance(c, type) and issubclass(c, Table)), None)


def _suggest(key: str, schema: type[Table], prefix: str) -> str:
    names = []
    for field in msgspec.structs.fields(schema):
        names.append(prefix + field.encode_name)
        if inner := _table_type(field.type):
            names += (f"{field.encode_name}.{name}" for name in inner.__struct_encode_fields__)
    return did_you_mean(prefix + key, names)


def _merge(user: dict[str, Any], project: dict[str, Any]) -> dict[str, Any]:
    merged = dict(user)
    for key, value in project.items():
        if isinstance(value, dict) and isinstance(user.get(key), dict):
            value = _merge(user[key], value)
        elif key in _ADDITIVE and isinstance(value, list):
            value = [*user.get(key, ()), *value]
        merged[key] = value
    return merged
