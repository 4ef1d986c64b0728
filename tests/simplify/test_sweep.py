import pytest
from helpers import error_of, ta

from textaccess.errors import DataError, UsageError
from textaccess.simplify.sweep import Sweep, Trial, is_truncated, loses_name

SHEAR = "Wind shear began to increase and a weakening trend began by early September."
SOURCES = [
    "The committee, which was established by Maria Lopez, attempted to ascertain the cause of the fire in Boston.",
    "The old bridge was constructed from local stone, and it remains the principal route into the town of Derby.",
]


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("Wind shear began to increase and a weakening trend began.", True),
        ("Wind shear started to increase.", True),
        ("", True),
        (SHEAR, False),
        ("A weakening trend began by early September.", False),
        ("By early September, wind shear began to increase and a weakening trend began.", False),
        ("Wind shear began to increase and a weakening trend began in autumn.", False),
    ],
)
def test_truncation(output, expected):
    assert is_truncated(SHEAR, output) is expected


def test_lost_names():
    assert loses_name("Barack Obama is a former politician.", "He is a former politician.")
    assert not loses_name("Barack Obama is a former politician.", "Barack Obama was a politician.")


def test_errors_on_either_side_do_not_cancel():
    summary = Trial("nb_chars", 0.75, {"nb_chars": [0.5, 1.0]}, 0, 0, 0).summary()
    assert (summary["error"], summary["achieved"], summary["n"]) == (0.25, {"nb_chars": 0.75}, 2)


def test_a_trial_measures_the_simplifiers_outputs_of_prose_alone(simplifier):
    trial = Sweep(simplifier, ["", f"<NbChars_1.00> {SOURCES[0]}"], ["nb_chars"]).run("nb_chars", 0.61)
    expected = len(simplifier.simplify(SOURCES[0], nb_chars=0.6).text) / len(SOURCES[0])
    assert (trial.asked, trial.measured) == (0.6, {"nb_chars": [expected]})
    with pytest.raises(DataError, match="no sentence"):
        Sweep(simplifier, [""], ["nb_chars"]).run()
    with pytest.raises(UsageError, match="from 0 to 1"):
        Sweep(simplifier, SOURCES, ["lev_sim"]).check("lev_sim", 1.5)


def test_the_command_sweeps_and_draws(tmp_path):
    args = ["--controls", "nb-chars", "--values", "1,0.5", "--attributes", "LevSim", "--no-guard", "--limit", 2]
    stdin = "\n".join([*SOURCES, SHEAR])
    (report,) = ta("eval-controls", *args, "--json", "--plot", tmp_path / "sweep.svg", stdin=stdin).records
    short, whole = report["trials"]
    assert (short["control"], short["asked"], short["n"], report["default"]["error"]) == ("nb_chars", 0.5, 2, None)
    assert all(short["achieved"][name] < whole["achieved"][name] for name in ("nb_chars", "lev_sim"))
    assert short["lost_names"] > 0 and "guard:off" in report["signature"]
    assert "<!-- LevSim achieved -->" in (tmp_path / "sweep.svg").read_text()


def test_the_table_of_a_copy_sweep():
    args = ["--controls", "copy", "--values", "0.6,1", "--attributes", "copy", "--no-guard"]
    headings, default, reworded, copied, _ = map(str.split, ta("eval-controls", *args, stdin="\n".join(SOURCES)).lines)
    assert headings[:4] == ["control", "asked", "error", "Copy"] and default[:3] == ["(default)", "-", "-"]
    assert reworded[:2] == ["Copy", "0.60"] and float(reworded[3]) < float(copied[3])


def test_bad_options():
    assert "choose from NbChars" in error_of("eval-controls", "--controls", "length", status=2)
    assert "such as 0.5,0.75" in error_of("eval-controls", "--values", "low", status=2)
    assert "not both" in error_of("eval-controls", "-t", "asset_valid", "own.txt", status=2)
