"""Tries an installed Popwing as a student and an instructor would: trial.py [--plugin LIBRARY] COMMAND..."""

import argparse
import csv
import json
import os
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--plugin", type=Path, help="plugins/comet, built for the system")
parser.add_argument("command", nargs="+")
options = parser.parse_args()


def popwing(*args):
    done = subprocess.run([*options.command, *args], capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, f"popwing {args} gave {done.returncode}:\n{done.stdout}{done.stderr}"
    return done.stdout


def a_new_bird_passes_its_tests_and_flies():
    popwing("new", "bird", "drill")
    assert json.loads(popwing("test", "drill.rhai", "--json"))["passed"] > 0
    assert json.loads(popwing("run", "birds", "--with", "drill.rhai", "--do", "drill 2", "--json"))["tick"] == 1


def the_studio_is_written_and_read_back():
    popwing("studio", "drill.rhai", "-o", "ma page é.html")
    assert 'id="popwing-core"' in Path("ma page é.html").read_text(encoding="utf-8")
    assert json.loads(popwing("test", "ma page é.html", "--json"))["passed"] > 0


def every_saved_replay_verifies():
    replays = list(Path("saved").glob("*.replay"))
    assert len(replays) >= 7
    for replay in replays:
        assert json.loads(popwing("replay", str(replay), "--json"))["tick"] > 0


def the_stock_scripts_pass_their_tests():
    games = [script.parent for script in Path("stock").glob("*/game.rhai") if script.parent.name != "templates"]
    assert len(games) == 7
    for game in games:
        assert json.loads(popwing("test", str(game), "--json"))["passed"] > 0


def a_pack_installs_plays_and_goes():
    shutil.copy("saved/aviary.zip", "ma volière.zip")
    popwing("install", "ma volière.zip")
    assert json.loads(popwing("run", "aviary/choir", "--json"))["game"] == "birds"
    popwing("uninstall", "aviary")
    assert "aviary" not in popwing("list")


def a_class_is_graded():
    ready = CHECKOUT / "assignments/splash"
    shutil.copy(ready / "splash.rhai", ".")
    popwing("assign", "splash.rhai", "-o", "devoir été")
    for student, answer in [("Zoë Ng", ready / "splash.rhai"), ("René Roy", min(ready.glob("wrong/*.rhai")))]:
        Path("la classe", student).mkdir(parents=True)
        shutil.copy(answer, Path("la classe", student, "splash.rhai"))
    popwing("grade", "devoir été", "la classe", "--csv", "notes é.csv")
    with open("notes é.csv", encoding="utf-8-sig", newline="") as file:
        scores = {row["name"]: float(row["score"]) for row in csv.DictReader(file)}
    assert len(scores) == 2 and scores["Zoë Ng"] > scores["René Roy"], scores


def the_autograder_holds_a_linux_binary():
    with zipfile.ZipFile("devoir été/autograder.zip") as autograder:
        assert any(autograder.read(name)[:4] == b"\x7fELF" for name in autograder.namelist())


def a_c_plugin_loads():
    assert json.loads(popwing("test", options.plugin.name, "--json"))["passed"] > 0


trials = [
    a_new_bird_passes_its_tests_and_flies,
    the_studio_is_written_and_read_back,
    every_saved_replay_verifies,
    the_stock_scripts_pass_their_tests,
    a_pack_installs_plays_and_goes,
    a_class_is_graded,
    the_autograder_holds_a_linux_binary,
]
with tempfile.TemporaryDirectory() as scratch:
    desk = Path(scratch, "Cours d'été 1")
    shutil.copytree(CHECKOUT / "tests/saved", desk / "saved")
    shutil.copytree(CHECKOUT / "scripts", desk / "stock")
    if options.plugin:
        shutil.copy(options.plugin, desk)
        trials.append(a_c_plugin_loads)
    os.environ["POPWING_HOME"] = "données"
    os.chdir(desk)
    try:
        for trial in trials:
            trial()
            print("ok", trial.__name__.replace("_", " "), flush=True)
    finally:
        os.chdir(CHECKOUT)
