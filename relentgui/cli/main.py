"""The command line: the window, or an analysis or a report with no display."""

import difflib
import errno
import io
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from relentgui import __version__
from relentgui.errors import Refusal
from relentgui.files.shell_words import with_wildcards_expanded

if TYPE_CHECKING:
    from relentgui.cli.lesson import PdfMaker
    from relentgui.files.export.manuscript import Manuscript
    from relentgui.model.analysis import Analysis

USAGE = """\
relentgui [FILE...]            open the window, on data files or a project
relentgui list [examples]      the analyses, or the shipped examples
relentgui run ANALYSIS [FILE...] [--OPTION VALUE]... [--json] [--report OUT.html|OUT.pdf|OUT.docx]
                               run one; `relentgui run ANALYSIS --help` gives its options
relentgui report PROJECT OUT.html|OUT.pdf|OUT.docx [--whole]
                               export the results that are pinned in a project
relentgui lesson LESSON --handout OUT.html | --slides OUT.pdf | --worksheet OUT.pdf | --key OUT.pdf
                               hand out a lesson; `relentgui lesson --help` gives the options
relentgui --version"""

REFUSED = 2
INTERRUPTED = 130
PIPE_CLOSED = 141
"""Exit statuses. The last two are what a shell reports for a program that SIGINT or SIGPIPE has ended."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line, and give its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        return _dispatch(list(sys.argv[1:] if arguments is None else arguments))
    except Refusal as refusal:
        _print_error(str(refusal))
        return REFUSED
    except MemoryError:
        _print_error("There is not enough free memory for this. Close other programs, or use less of the data.")
        return REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED


def _dispatch(arguments: list[str]) -> int:
    match arguments:
        case ["--help" | "-h", *_] | ["run" | "list" | "report", "--help" | "-h"]:
            _print(USAGE)
        case ["--version"]:
            _print(f"relentgui {__version__}")
        case ["list", *words]:
            _list(words)
        case ["run", *words]:
            _run(words)
        case ["report", project, out]:
            _report(Path(project), Path(out))
        case ["report", project, out, "--whole"]:
            _report(Path(project), Path(out), is_whole=True)
        case ["report", *_]:
            raise Refusal("Name a project and the file to write: `relentgui report PROJECT OUT.html|OUT.pdf|OUT.docx`.")
        case ["lesson", *words]:
            from relentgui.cli.lesson import hand_out

            hand_out(words, _lesson_pdf_maker, _print_error)
        case [unknown, *_] if unknown.startswith("-"):
            raise Refusal(f"{unknown} is not an option. `relentgui --help` lists the commands.")
        case _:
            from relentgui.gui.shell.application import launch

            return launch([Path(name) for name in with_wildcards_expanded(arguments)])
    return 0


def _print(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        # Python flushes once more as it exits, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if _is_closed_pipe(error):
            raise BrokenPipeError from None
        raise Refusal(f"Cannot write the output: {error.strerror}.") from None


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports one as an invalid argument."""
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL)


def _print_error(message: str) -> None:
    print(f"relentgui: {message}", file=sys.stderr)


def _list(arguments: list[str]) -> None:
    from relentgui.files.examples import examples
    from relentgui.files.pins import every_analysis

    if arguments not in ([], ["examples"]):
        raise Refusal("`relentgui list` gives the analyses, and `relentgui list examples` the examples.")
    if arguments:
        lines = {f"example:{key}": example.title for key, example in examples().items()}
    else:
        lines = {key: analysis.summary for key, analysis in every_analysis().items()}
    width = max(map(len, lines))
    _print("\n".join(f"{key:<{width}}  {text}" for key, text in lines.items()))


def _analysis(arguments: list[str]) -> "Analysis":
    from relentgui.files.pins import every_analysis, find_analysis

    if not arguments:
        raise Refusal("Name an analysis. `relentgui list` gives them all.")
    if analysis := find_analysis(arguments[0]):
        return analysis
    sentences = [f"There is no analysis called “{arguments[0]}”."]
    if nearest := difflib.get_close_matches(arguments[0], every_analysis(), n=1):
        sentences.append(f"The nearest is {nearest[0]}.")
    sentences.append("`relentgui list` gives them all.")
    raise Refusal(" ".join(sentences))


def _run(words: list[str]) -> None:
    from relentgui.cli import arguments, inputs, printing
    from relentgui.files.pins import datasets_of

    analysis = _analysis(words)
    given, output = arguments.parse(analysis, words[1:])
    given["files"] = with_wildcards_expanded(given["files"])
    write_report = _report_writer(output.report) if output.report else None
    request = inputs.request_for(analysis, given)
    for out in (output.report, output.save):
        if out is not None:
            _refuse_overwriting(out, inputs.paths_in(analysis, given))
    # These come first, because they may explain a refusal.
    for dataset in datasets_of(request):
        for notice in dataset.notices:
            _print_error(f"note: {dataset.name}: {notice}")
    report = request.run()
    if output.save:
        from relentgui.files.export.offers import save_offer

        save_offer(report, output.offer, output.save)
    if write_report:
        from relentgui.files.export.manuscript import compose, item_of

        write_report(compose("", [item_of(request, report)], output.unit))
    if output.json:
        _print(printing.as_json(request, report))
    elif analysis.printed_value and analysis.printed_value in report.values:
        _print(str(report.values[analysis.printed_value]))
    else:
        _print(printing.as_text(report, output.unit))


def _refuse_overwriting(out: Path, data_files: Sequence[Path]) -> None:
    if out.exists() and any(path.exists() and out.samefile(path) for path in data_files):
        raise Refusal(f"{out} is the data that is being read. Name another file to write.")


def _report(path: Path, out: Path, *, is_whole: bool = False) -> None:
    from relentgui.files.export.manuscript import Settings, compose, item_of, pinned_items
    from relentgui.files.pins import shown_request
    from relentgui.files.project_file import load_project
    from relentgui.files.source_files import refuse_replacing_a_source

    write_report = _report_writer(out)
    project = load_project(path)
    refuse_replacing_a_source(out, project.sources)
    items = pinned_items(project)
    if is_whole:
        items = [replace(item, parts=None) for item in items]
    if not any(item.is_result for item in items) and (request := shown_request(project)):
        items.append(item_of(request))
    if not items:
        raise Refusal(f"{path.name} has nothing to report: no result is pinned or on show.")
    manuscript = compose(project.title, items, project.unit, settings=Settings.of(project))
    write_report(manuscript)
    for fault in manuscript.faults:
        _print_error(f"note: one entry has no result. {fault}")


def _report_writer(out: Path) -> Callable[["Manuscript"], None]:
    """A file that could never be written is refused before the work is done. Only a PDF needs Qt."""

    if out.suffix.lower() not in (".html", ".htm", ".pdf", ".docx"):
        raise Refusal(f"A report is written as .docx, .html or .pdf, and {out.name} is none of these.")
    if not out.parent.is_dir():
        raise Refusal(f"Cannot write {out}: there is no folder {out.parent}.")
    if out.suffix.lower() != ".pdf":
        from relentgui.files.export.page import as_html, font_notice
        from relentgui.files.export.word import as_word

        return partial(_write_report, out, as_word if out.suffix.lower() == ".docx" else as_html, font_notice)
    try:
        from relentgui.gui.export.pdf import as_pdf, font_notice, start_without_a_display
    except ImportError as error:
        raise Refusal(f"A PDF needs Qt, which cannot be loaded ({error}). An .html report does not.") from None
    start_without_a_display()
    return partial(_write_report, out, as_pdf, font_notice)


def _lesson_pdf_maker() -> "PdfMaker":
    try:
        from relentgui.gui.export.lesson_pdfs import as_lesson_pdf
        from relentgui.gui.export.pdf import start_without_a_display
    except ImportError as error:
        raise Refusal(f"A PDF needs Qt, which cannot be loaded ({error}). A handout does not.") from None
    start_without_a_display()
    return as_lesson_pdf


def _write_report(
    out: Path,
    content: Callable[["Manuscript"], bytes],
    font_notice: Callable[["Manuscript"], str],
    report: "Manuscript",
) -> None:
    from relentgui.files.writing import write_atomically

    write_atomically(out, content(report))
    if notice := font_notice(report):
        _print_error(f"note: {notice}")
