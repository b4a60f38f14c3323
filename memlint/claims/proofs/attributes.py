"""Whether the wording of a claim leaves room for one value only."""

import math

from memlint.claims.comparing.literals import NAMES, unit
from memlint.claims.language import lexicon
from memlint.claims.language.parts import Clause, Part
from memlint.claims.language.reading import Reading
from memlint.claims.language.terms import Term
from memlint.claims.language.values import QUANTITIES
from memlint.claims.proofs.reference import names_one_setting, singles_out

_PLAIN_VALUES = QUANTITIES | {"switch", "time", "date"}
_PIN = frozenset({"pin"})
_TWIN_PORTS = ({"80", "443"}, {"8080", "8443"})  # HTTP and HTTPS


def are_of_one_sort(old: Term, new: Term) -> bool:
    """False of `main` and "protected", which can both be said of a default branch."""
    if any({old.exact, new.exact} <= answers for answers in lexicon.USUAL_ANSWERS):
        return True
    if old.kind == "number" and any("-" in t.exact and t.amount is None for t in (old, new)):
        return False  # a beta stands beside the release
    if {old.exact, new.exact} in _TWIN_PORTS:
        return False
    if old.role != "value" or old.kind != new.kind:
        return False
    if old.kind in NAMES | {"price", "date"}:
        short, long = sorted((old.meaning, new.meaning), key=len)
        return _notation(old) == _notation(new) and (old.kind == "price" or short not in long)
    if old.kind in ("duration", "size") and old.amount and new.amount and unit(old) != unit(new):
        return not math.isclose(old.amount, new.amount, rel_tol=0.1)  # 4 weeks, and a month
    return True


def _notation(term: Term) -> tuple[object, ...]:
    """Two notations may give one value: Ana and @ana-k, March 3 and 2026-03-03, $5k and $5,000."""
    if term.kind == "price":
        return (term.exact[0], term.amount is None)
    if term.kind == "date":
        return (*sorted(set(term.text) & set("-/ ")),)
    return ("@" in term.text, ":" in term.text, any(map(str.isdigit, term.text)))


def holds_one_value(reading: Reading, clause: Clause, part: Part) -> bool:
    """True of "the timeout is 30s"; false of "listens on 80" and "supports Python 3.11"."""
    if clause.negated or clause.aside or part.zone == "subject" or _is_in_list(clause, part):
        return False
    if any(term.role == "condition" for term in clause.terms):
        return False
    kind, attribute = part.term.kind, reading.attribute_of(clause)
    if reading.date and not (attribute and attribute.stem in lexicon.SETTINGS - lexicon.READINGS):
        return False  # perhaps one of a series of readings
    if kind == "state" and clause.verb not in (None, part.term):
        return False  # "Emits status pending"
    if kind == "state":
        return attribute is not None and attribute.meaning in lexicon.STATUS
    if clause.verb is None:
        is_answer = part is clause.zone("object", "place", "case")[0]
        return is_answer and attribute is not None and _is_single(reading, clause, attribute, part)
    if kind in QUANTITIES:
        return _is_only_amount(reading, clause, part)
    if part.before is clause.verb and kind in lexicon.RIVAL_KINDS - lexicon.COEXISTING:
        is_choice = clause.verb_in(lexicon.CHOOSING) or (
            kind == "package manager" and clause.verb.exact == "use"
        )
        has_job = part.after.exact in ("to", "for")
        return is_choice and has_job and not _has_plural_subject(clause)
    if part.zone != "place" or part.after.role != "mark":
        return False
    if clause.verb.exact == "defaults":
        return part.before.exact == "to" and bool(clause.zone("subject"))
    if kind in lexicon.RIVAL_KINDS:
        is_tool = part.opener != "as"  # a report may be formatted as CSV, and as JSON
        return is_tool and clause.verb_in(lexicon.EXCLUSIVE) and bool(clause.zone("subject"))
    return kind == "path" and clause.verb.exact == "lives" and bool(clause.zone("subject"))


def _has_plural_subject(clause: Clause) -> bool:
    """Some backups may run every hour, and others every week."""
    return any(part.term.exact.endswith("s") for part in clause.zone("subject")[-1:])


def _is_in_list(clause: Clause, part: Part) -> bool:
    return part.is_listed and part.after in clause.terms


def _is_single(reading: Reading, clause: Clause, attribute: Term, part: Part) -> bool:
    """For "the attribute is the part" and "attribute: part"."""
    if attribute.exact.endswith("s") and attribute.exact not in lexicon.TALLIES | lexicon.STATUS:
        return False
    subject = reading.subject_of(clause)
    if any(term.stem in lexicon.ONE_OF_MANY for term in subject):
        return False
    if len(subject) == 1 and (attribute.role == "bound" or attribute.stem in lexicon.VAGUE):
        return False  # "Default: 10" and "Size: 4 MB" do not say of what
    if not names_one_setting(reading, clause, attribute):
        return False
    is_the_one = any(map(singles_out, subject))
    if part.term.kind in _PLAIN_VALUES and attribute.meaning not in lexicon.STATUS:
        is_constant = attribute.text.isupper() and "_" in attribute.text
        is_defined = clause.has_copula and clause.terms[0].exact == "the"
        if attribute.stem in lexicon.OFTEN_SEVERAL and not (is_the_one or clause.has_copula):
            return False
        is_setting = is_constant or is_the_one or attribute.stem in lexicon.SETTINGS
        return part.zone == "object" and (is_setting or (is_defined and part.term.kind == "switch"))
    if part.after.role != "mark" or part.term.amount:
        return False
    if attribute.exact == "location" and part.term.kind == "name":
        return False  # Berlin is in Germany
    if attribute.stem not in lexicon.NAMED_SETTINGS:
        return subject[0].exact in lexicon.SINGLING and part.term.kind in lexicon.RIVAL_KINDS
    is_tool = part.term.kind in lexicon.RIVAL_KINDS - lexicon.COEXISTING
    is_named = is_tool or (clause.has_copula and part.term.role == "value")
    return is_the_one or attribute.meaning in lexicon.STATUS or is_named


def _is_only_amount(reading: Reading, clause: Clause, part: Part) -> bool:
    """For "expires after 15 minutes", "runs on port 80" and "retries 3 times"."""
    if sum(term.kind in QUANTITIES for term in clause.terms) != 1:
        return False
    if any(term.exact in ("a", "an") for term in clause.terms):  # "keeps a 2 GB cache"
        return False
    if clause.verb and clause.verb.exact == "sets":
        return False  # a script may set one thing twice
    if part.term.kind == "size" and not clause.zone("subject") and part.after.role == "mark":
        return bool(reading.key)  # "Needs at least 8 GB" does not say of what
    if clause.verb_in(lexicon.SETTING_VERBS):
        is_bare = part.before is clause.verb and part.after.role == "mark"
        is_pin = clause.verb_in(_PIN) and part.opener == "to"  # "Pinned to Terraform 1.5"
        return is_bare or is_pin or part.before.exact in lexicon.BEFORE_SETTINGS
    if clause.verb and clause.verb.exact == "allows" and clause.says(("per",)):
        return True
    if clause.verb_in(lexicon.MANY_VALUED) and part.before.role != "bound":
        return bool(reading.key) and reading.key[-1].stem in lexicon.SETTINGS
    if "bound" in (part.before.role, part.after.role):
        return True
    if part.before.exact == "every" and clause.verb_in(lexicon.RECURRING):
        return part.term.kind == "duration" and not _has_plural_subject(clause)
    if part.after.exact in lexicon.COUNTED or (
        part.after.exact == "times" and clause.verb_in(lexicon.RETRYING)
    ):
        return _takes_count(clause, part)
    runs = clause.verb is not None and clause.verb.exact == "runs"
    return runs and part.before.exact == "port" and bool(clause.zone("subject"))


def _takes_count(clause: Clause, part: Part) -> bool:
    """True of "runs with 2 replicas"; false of "crashes with 4 threads" and "runs fine on 2"."""
    if part.zone == "object" or part.before.exact == "after":
        return part.before.exact != "has"
    return clause.verb_in(lexicon.LIGHT) and not clause.zone("object")
