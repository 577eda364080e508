import csv
import io
from dataclasses import replace

from markdown_it import MarkdownIt

from mascod.report.table import Table, as_csv, as_latex, as_markdown
from mascod.schema.scores import Estimate

NAME = "=a|b_c_ <i>&amp; 5% \\input{x},\n"
TABLE = Table(
    "t",
    "Title",
    ["Model", "Accuracy", "Pairs"],
    [[NAME, Estimate(value=0.5, low=0.25, high=0.75, answers=8), 8], ["[b]", None, -1]],
)


def test_csv_has_fractions_and_no_formula():
    assert list(csv.reader(io.StringIO(as_csv(TABLE)))) == [
        ["Model", "Accuracy", "Accuracy low", "Accuracy high", "Accuracy n", "Pairs"],
        [f"'{NAME[:-1]} ", "0.5", "0.25", "0.75", "8", "8"],
        ["[b]", "", "", "", "", "-1"],
    ]


def test_markdown_keeps_text_as_text():
    html = MarkdownIt().enable("table").render(as_markdown(TABLE))
    assert "<td>=a|b_c_ &lt;i&gt;&amp;amp; 5% \\input{x},</td>" in html
    assert ">50.0 [25.0, 75.0]</td>" in html


def test_latex_keeps_text_as_text():
    rows = as_latex(TABLE).split("\\midrule\n")[1].splitlines()
    assert rows[0] == (
        r"=a\textbar{}b\_c\_ \textless{}i\textgreater{}\&amp; 5\% \textbackslash{}input\{x\},  "
        r"& 50.0 {\tiny [25.0, 75.0]} & 8 \\"
    )
    assert rows[1].startswith("{[}b] & n/a")


def test_latex_holds_only_what_pdflatex_can_set_on_a_page():
    text = as_latex(replace(TABLE, rows=[["\u901a--\xe9", 1, 2]] * 90, notes=("100%",)))
    assert "(U+901A)-{}-\xe9 & 1 & 2" in text
    assert [text.count(part) for part in (r"\begin{table}", r"\label", r"100\%")] == [3, 1, 1]
