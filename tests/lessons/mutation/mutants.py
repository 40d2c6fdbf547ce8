"""Small changes to a C++ file that clang-format has laid out, or to Java that is laid out alike.

The layout stands in for a parser: a binary operator has a space on both sides, and a statement
starts a line. A change that does not compile is found out later, and counted apart.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

NOT_CODE = re.compile(r'//[^\n]*|/\*[\s\S]*?\*/|"[^"\n]*"|^#[^\n]*', re.MULTILINE)
# It starts a line, and is neither a declaration nor the head of a block.
STATEMENT = re.compile(
    r"(?:^ {4,}|(?<=\{ ))"
    r"(?=(?:return|break|continue);|throw |(?:\+\+|--)?[\w.>-]+(?:\(|;| [-+]?= ))",
    re.MULTILINE)

REPLACEMENTS = {
    " < ": [" <= "], " <= ": [" < "], " > ": [" >= "], " >= ": [" > "],
    " == ": [" != "], " != ": [" == "],
    " + ": [" - "], " - ": [" + "], " * ": [" / "], " / ": [" * "],
    " += ": [" -= ", " = "], " -= ": [" += "], " | ": [" & "], " & ": [" | "],
    "while (": ["if ("], "break;": ["continue;"], "continue;": ["break;"],
}


@dataclass(frozen=True)
class Language:
    replacements: dict[str, list[str]]
    narrower: dict[str, str]
    constant: str  # Matches a declaration, with the name as its group.
    lock: tuple[str, str]  # Matches the taking of one, and what stands there without it.


CPP = Language(
    replacements={
        "Notify::now": ["Notify::posted"], "Notify::posted": ["Notify::now"],
        "write_and_flush(": ["write("], ".write(": [".write_and_flush("],
        "notify_all(": ["notify_one("], "add_first(": ["add_last("],
    },
    narrower={
        "ByteCount": "std::int32_t", "std::size_t": "std::uint8_t", "int": "std::int8_t",
        "std::int32_t": "std::int16_t", "std::uint32_t": "std::uint16_t",
    },
    constant=r"constexpr [\w:]+ (\w+)(?: =|\{)",
    lock=(r"const sim::Lock \w+\(\w+\);", ";"))

JAVA = Language(
    replacements={
        "writeAndFlush(": ["write("], ".write(": [".writeAndFlush("], "notifyAll(": ["notify("],
        "addFirst(": ["addLast("], ".retainedDuplicate(": [".duplicate(", ".retain("],
    },
    narrower={"long": "int", "int": "byte"},
    constant=r"(?:int|long) ([A-Z_]+) =",
    lock=(r"synchronized (\(\w+\) )?", ""))


@dataclass(frozen=True, order=True)
class Edit:
    start: int
    end: int
    replacement: str


@dataclass(frozen=True)
class Mutant:
    name: str  # The changed code, before and after: it outlives edits elsewhere in the file.
    text: str


def end_of(code: str, start: int, marks: tuple[str, ...]) -> int:
    """Where the first of `marks` stands outside brackets, or the enclosing bracket closes."""
    depth = 0
    for at in range(start, len(code)):
        if depth == 0 and code.startswith((*marks, ")", "}"), at):
            return at
        depth += (code[at] in "({[") - (code[at] in ")}]")
    return len(code)


def replaced_tokens(code: str, language: Language) -> Iterator[Edit]:
    for token, others in (REPLACEMENTS | language.replacements).items():
        for found in re.finditer(re.escape(token), code):
            yield from (Edit(*found.span(), other) for other in others)


def changed_constants(code: str, constants: set[str]) -> Iterator[Edit]:
    for found in re.finditer(r"\b\w+\b", code):
        word = found.group()
        if word.isdigit():
            yield from (Edit(*found.span(), str(int(word) + step)) for step in (-1, 1))
        elif word in ("true", "false"):
            yield Edit(*found.span(), "false" if word == "true" else "true")
        elif word in constants:
            yield from (Edit(*found.span(), f"({word} {change})") for change in ("* 2", "/ 2"))


def changed_conditions(code: str) -> Iterator[Edit]:
    """An `if` that always or never holds, and each part of a compound condition left out."""
    for found in re.finditer(r"\b(if|while) \(", code):
        start = found.end()
        end = end_of(code, start, ())
        if found.group(1) == "if":
            yield from (Edit(start, end, truth) for truth in ("true", "false"))
        part, operator = start, end_of(code, start, (" &&", " ||"))
        if operator == end:
            continue
        neutral = "true" if code.startswith(" &&", operator) else "false"
        while part < end:
            part_end = end_of(code, part, (" &&", " ||"))
            yield Edit(part, part_end, neutral if part == start else " " + neutral)
            part = part_end + 3


def moved_statements(code: str, language: Language) -> Iterator[Edit]:
    """Each statement dropped, and each changing places with the one after it."""
    spans = [(found.end(), end_of(code, found.end(), (";",)) + 1)
             for found in STATEMENT.finditer(code) if code[:found.start()].rstrip()[-1] in ";{}"]
    for start, end in spans:
        yield Edit(start, end, ";")
        for next_start, next_end in spans:
            follows = next_start > end and code[end:next_start].isspace()
            if follows and not re.match("return|break|continue", code[next_start:]):
                yield Edit(start, next_end, f"{code[next_start:next_end]} {code[start:end]}")
    for found in re.finditer(language.lock[0], code):
        yield Edit(*found.span(), language.lock[1])


def narrowed_types(code: str, language: Language) -> Iterator[Edit]:
    for wide, narrow in language.narrower.items():
        for found in re.finditer(rf"(?<= ){wide}(?= \w+( =|;))|(?<=_cast<){wide}", code):
            yield Edit(*found.span(), narrow)


def name_of(code: str, edit: Edit) -> str:
    head = code[code.rfind("\n", 0, edit.start) + 1:edit.start]
    tail = code[edit.end:code.find("\n", edit.end)]
    before, after = head + code[edit.start:edit.end] + tail, head + edit.replacement + tail
    return " ".join(f"{before} => {after}".split())


def mutants_of(source: str, headers: str, language: Language) -> list[Mutant]:
    """`headers` is the text that declares the constants which the source may name."""
    code = NOT_CODE.sub(lambda found: " " * len(found.group()), source)
    # Blanking keeps every offset, so a moved statement needs only its strings back.
    with_strings = NOT_CODE.sub(
        lambda found: found.group() if found.group()[0] == '"' else " " * len(found.group()),
        source)
    constants = set(re.findall(language.constant, headers))
    edits = {*replaced_tokens(code, language), *changed_constants(code, constants),
             *narrowed_types(code, language), *changed_conditions(with_strings),
             *moved_statements(with_strings, language)}

    mutants: list[Mutant] = []
    seen: Counter[str] = Counter()
    for edit in sorted(edits):
        name = name_of(with_strings, edit)
        seen[name] += 1
        mutants.append(Mutant(name + (f" #{seen[name]}" if seen[name] > 1 else ""),
                              source[:edit.start] + edit.replacement + source[edit.end:]))
    return mutants
