"""What libbulletml cannot judge: our messages, our additions, and arithmetic."""
import json

import pytest

SHOT = "<fire><bullet/></fire>"


def pattern(top, rest=""):
    """`top` is on line 3 and `rest` on line 5."""
    return f'<bulletml>\n<action label="top">\n{top}\n</action>\n{rest}\n</bulletml>\n'


def rightwards(speed, action=""):
    return (f'<fire><direction type="absolute">90</direction><speed>{speed}</speed>'
            f"<bullet>{action}</bullet></fire>")


@pytest.mark.parametrize("text, speed", [
    ("7 % 4", 3), ("+2", 2), ("1e2 / 50", 2), ("1 + 2 * 3", 7), ("(1 + 2) * 3", 9),
    ("8 / 4 / 2", 1), ("5 - 2 - 1", 2), ("-2 * -.5", 1), ("4 * $rank", 2), ("$3 + 1", 2),
    ("7 % ($1 + 3)", 3), ("1 <!-- and --> + 2", 3), ("\r\n 2.\r\n", 2), ("<![CDATA[3]]>", 3)])
def test_expressions(sortie, text, speed):
    rows = sortie.rows(sortie.write("p.xml", pattern(rightwards(text))), "--ticks", 2)
    assert [(row["tick"], row["x"], row["y"]) for row in rows] == [
        (1, 192, 96), (2, 192 + speed, 96)]


def test_a_ramp_shows_from_the_next_frame_and_outlives_its_script(sortie):
    action = "<action><changeSpeed><speed>5</speed><term>4</term></changeSpeed></action>"
    rows = sortie.rows(sortie.write("p.xml", pattern(rightwards(1, action))), "--ticks", 8)
    assert [row["vx"] for row in rows] == [1, 1, 2, 3, 4, 5, 5, 5]


def test_recursion_that_waits_goes_on_for_ever(sortie):
    text = pattern('<actionRef label="a"><param>1</param></actionRef>',
                   f'<action label="a">{SHOT}<wait>1</wait><repeat><times>2</times>'
                   '<actionRef label="a"><param>$1+1</param></actionRef></repeat></action>')
    result = sortie("sim", sortie.write("p.xml", text), "--ticks", 50_000, "--summary")
    assert json.loads(result.stdout)["fired"] == 50_000


@pytest.mark.parametrize("prefix, namespace", [("", ""), ("b:", ' xmlns:b="urn:bulletml"')])
def test_a_repeat_plays_all_its_actions_under_any_prefix(sortie, prefix, namespace):
    shot = "<action><fire><bullet/></fire></action>"
    text = f'<bulletml{namespace}><action label="top"><repeat><times>3</times>{shot}{shot}'
    text += "</repeat></action></bulletml>"
    text = text.replace("</", "\0").replace("<", "<" + prefix).replace("\0", "</" + prefix)
    summary = json.loads(sortie("sim", sortie.write("b.xml", text), "--summary").stdout)
    assert summary["fired"] == 6


def test_a_long_chain_of_references_comes_back(sortie):
    chain = "".join(f'<action label="a{n}"><actionRef label="a{n + 1}"/></action>'
                    for n in range(20_000)) + '<action label="a20000"/>'
    text = pattern(f'<actionRef label="a0"/>{rightwards(3)}', chain)
    assert sortie.rows(sortie.write("p.xml", text), "--ticks", 2)[-1]["x"] == 195


MISTAKES = [
    ("syntax", 4, pattern("<fire><bullet/>")),
    ("syntax", 3, pattern("<actionRef label=a/>")),
    ("syntax", 3, pattern('<action label="a" label="b"/>')),
    ("syntax", 3, pattern("<<<<<<< HEAD")),
    ("syntax", 2, '<bulletml>\n<action label="top">\n'),
    ("syntax", 7, pattern(SHOT) + "<bulletml/>"),
    ("syntax", 7, pattern(SHOT) + "stray"),
    ("limit", 3, pattern("<action>" * 127 + "</action>" * 127)),
    ("limit", 3, pattern("<action>" * 100_000 + "</action>" * 100_000)),
    ("limit", 3, pattern(f"<wait>{'(' * 5000}1{')' * 5000}</wait>")),
    ("unknown-element", 3, pattern("<fier><bullet/></fier>")),
    ("unknown-element", 3, pattern("<accel><trem>1</trem></accel>")),
    ("unknown-element", 3, pattern("<speed>1</speed>")),
    ("unknown-element", 3, pattern("<fire><bullet/><bullet/></fire>")),
    ("unknown-element", 3, pattern("<action>60</action>")),
    ("unknown-element", 5, pattern('<actionRef label="a"/>', '<acton label="a"/>')),
    ("missing-element", 3, pattern("<fire/>")),
    ("missing-element", 3, pattern("<repeat><action/></repeat>")),
    ("missing-element", 3, pattern("<actionRef/>")),
    ("bad-attribute", 3, pattern('<fire><speed type="relativ">1</speed><bullet/></fire>')),
    ("bad-attribute", 5, pattern('<actionRef label="a"/>', '<action lable="a"/>')),
    ("unknown-label", 3, pattern('<actionRef label="b"/>' * 2, '<action label="a"/>')),
    ("unknown-label", 3, pattern('<fireRef label="a"/>', '<action label="a"/>')),
    *(("bad-expression", 3, pattern(f"<wait>{text}</wait>"))
      for text in ["$foo", "$0", "$10", "", "1 +", "(1", "1)", "1 2", "1,5", "sin(1)", "1e999",
                   ".", "１", "&unknown;", "1e200"]),
    ("division-by-zero", 3, pattern("<wait>$rand / (2 - 2)</wait>")),
    ("runaway-script", 5, pattern('<actionRef label="a"/>',
                                  f'<action label="a">{SHOT}<actionRef label="a"/></action>')),
    ("unused-label", 5, pattern(SHOT, '<bullet label="b"/>')),
    ("unused-label", 5, pattern('<actionRef label="a"/>',
                                '<action label="a"/>\n<action label="a"/>')),
    ("no-top-action", 1, f'<bulletml>\n<action label="main">{SHOT}</action></bulletml>'),
    ("double-negation", 3, pattern("<wait>-(-1)</wait>")),
    ("nested-label", 3, pattern('<action label="a"/><actionRef label="a"/>')),
]


@pytest.mark.parametrize("code, line, text", MISTAKES, ids=[row[0] for row in MISTAKES])
def test_one_mistake_gives_one_diagnostic(sortie, code, line, text):
    found = sortie.diagnostics(sortie.write("p.xml", text))
    assert [(each["code"], each["line"]) for each in found] == [(code, line)]
    sortie("sim", "p.xml", "--summary", code=2 if found[0]["severity"] == "error" else 0)


def test_the_caret_is_on_the_bad_part_of_an_expression(sortie):
    [found] = sortie.diagnostics(sortie.write("p.xml", pattern("<wait> 1 + $foo</wait>")))
    assert found["column"] == 12


def test_nesting_up_to_the_limit_is_fine(sortie):
    assert sortie.codes(sortie.write("p.xml", pattern("<action>" * 126 + "</action>" * 126))) == []


@pytest.mark.parametrize("code, line, text", [
    ("division-by-zero", 3, pattern("<wait>1 / ($rank - 0.5)</wait>")),
    ("division-by-zero", 3, pattern("<wait>1 % ($1 - 1)</wait>")),
    ("runaway-script", 3, pattern("<repeat><times>1e9</times><action/></repeat>")),
    ("runaway-script", 3, pattern('<wait>0</wait><actionRef label="top"/>')),
    ("not-finite", 3,
     pattern('<wait>1</wait><actionRef label="top"><param>$1 * 1e30</param></actionRef>')),
    ("limit", 5, pattern('<fire><bulletRef label="b"/></fire>',
                         '<bullet label="b"><action><repeat><times>9</times><action><fire>'
                         '<bulletRef label="b"/></fire></action></repeat></action></bullet>')),
], ids=lambda value: str(value)[:16])
def test_what_only_running_shows(sortie, code, line, text):
    assert sortie.codes(sortie.write("p.xml", text)) == []
    message = sortie("sim", "p.xml", "-o", "out.csv", "--every", 600, code=2).stderr
    assert message.startswith(f"p.xml:{line}:") and f"error[{code}]" in message
    assert not (sortie.folder / "out.csv").exists()


def test_files_as_editors_save_them(sortie):
    clean = pattern(rightwards(2))
    expected = sortie("sim", sortie.write("clean.xml", clean)).stdout
    prologue = ('<?xml version="1.0" encoding="UTF-8"?>\n'
                '<!DOCTYPE bulletml SYSTEM "absent.dtd">\n<!-- 弾幕 </action> -->\n')
    for text in ["\ufeff" + clean, clean.replace("\n", "\r\n"), clean.replace('"', "'").strip(),
                 prologue + clean.replace("<fire>", "<fire ><?x </fire> ?><!-- </fire> -->")]:
        assert sortie("sim", sortie.write("saved.xml", text)).stdout == expected
    assert "UTF-" in sortie("sim", sortie.write("wide.xml", clean.encode("utf-16")), code=2).stderr
