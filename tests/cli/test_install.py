"""The installed program and library, after being moved from where they were put."""

import os
import re
import shutil
import subprocess

import pytest
from harness import PROGRAM, ROOT, rows_of


def call(*command, status=0, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=500, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    call("cmake", "--install", PROGRAM.parent, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    if not shutil.which("dpkg-shlibdeps"):
        pytest.skip("making a .deb needs dpkg-dev")
    folder = tmp_path_factory.mktemp("package")
    call("cpack", "--config", PROGRAM.parent / "CPackConfig.cmake", "-B", folder, cwd=folder)
    return next(folder.glob("*.deb"))


@pytest.fixture(scope="module")
def unpacked(package):
    call("dpkg-deb", "--extract", package, package.parent / "root")
    return package.parent / "root" / "usr"


@pytest.fixture(scope="module")
def examples(prefix):
    build = prefix.parent / "examples"
    call("cmake", "-S", prefix / "share/ratebench/examples", "-B", build, f"-DCMAKE_PREFIX_PATH={prefix}")
    call("cmake", "--build", build)
    return build


def pkg_config(prefix):
    folder = next(prefix.rglob("ratebench.pc")).parent
    return call("pkg-config", "--cflags", "--libs", "ratebench", env={**os.environ, "PKG_CONFIG_PATH": folder}).split()


@pytest.mark.parametrize("source", ["prefix", "unpacked"])
def test_the_main_job_runs_without_the_checkout(source, request, tmp_path):
    place = request.getfixturevalue(source)
    program = place / "bin/ratebench"
    assert re.search(rf"libratebench\S* => {re.escape(str(place))}/", call("ldd", program))
    assert os.fsencode(ROOT / "scripts") not in program.read_bytes()
    call(program, "run", place / "share/ratebench/configs/gradient-descent.yaml", cwd=tmp_path)
    assert list((tmp_path / "results/gradient-descent/figures").glob("*.svg"))
    assert list((place / "share/ratebench/gnuplot").iterdir())


def test_the_package_depends_on_gnuplot_and_the_libraries(package):
    depends = call("dpkg-deb", "--field", package, "Depends")
    for name in ("gnuplot", "libopenblas0-pthread", "libgsl", "libyaml", "libsleef", "libmuparser"):
        assert name in depends


def test_another_project_gets_the_worst_case_of_its_own_method(examples, prefix):
    linked = rows_of(call(examples / "worst_case"))
    loaded = rows_of(call(prefix / "bin/ratebench", "worst-case", "--method", "averaged", "--class", "smooth-convex",
                          "-T", "1,2,3,4,5", "--plugin", examples / "averaged.so", "--csv"))
    assert float(linked[0]["value"]) == pytest.approx(1 / 6, rel=1e-6)  # its first step is that of gd
    assert [float(row["value"]) for row in linked] == pytest.approx([float(row["value"]) for row in loaded], rel=1e-6)


def test_bounds_are_ctests_that_can_fail(examples, prefix):
    assert "0 tests failed out of 2" in call("ctest", cwd=examples)
    config = prefix / "share/ratebench/examples/averaged.yaml"
    config.write_text(config.read_text().replace("(2*T)", "(7*T)"))
    assert "violated" in call("ctest", "-R", "averaged", "--output-on-failure", cwd=examples, status=8)


def test_pkg_config_builds_a_plugin(unpacked, tmp_path):
    source = unpacked / "share/ratebench/examples/averaged.c"
    call("cc", "-shared", "-fPIC", source, "-o", tmp_path / "a.so", "-Wl,--no-undefined", *pkg_config(unpacked))
    assert "averaged" in call(unpacked / "bin/ratebench", "list", "methods", "--plugin", "a.so", cwd=tmp_path)


def test_each_header_stands_alone_and_is_in_the_umbrella(prefix):
    headers = sorted((prefix / "include/ratebench").glob("*.h"))
    compiler = ["cc", "-std=c11", "-Wall", "-Wextra", "-Werror", "-I", prefix / "include", "-Wno-psabi", "-xc", "-"]
    reached = call(*compiler, "-MM", input="#include <ratebench/ratebench.h>")
    for header in headers:
        call(*compiler, "-fsyntax-only", input=f"#include <ratebench/{header.name}>")
        assert str(header) in reached


def test_the_man_page_describes_every_command(prefix):
    page = (prefix / "share/man/man1/ratebench.1").read_text()
    for command in ("run", "report", "diff", "fit", "check", "worst-case", "list"):
        assert f".SS {command}\n" in page
    assert r"\-\-shard" in page


@pytest.mark.parametrize("line, expected", [
    ("wor", "worst-case"), ("run --sha", "--shard"), ("list meth", "methods"), ("worst-case --method hea", "heavy-ball")
])
def test_bash_completes(prefix, line, expected):
    script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _ratebench "$1" "${@: -1}" "${@: -2:1}"'
    completion = prefix / "share/bash-completion/completions/ratebench"
    words = call("bash", "-c", script + '; echo "${COMPREPLY[@]}"', completion, prefix / "bin/ratebench", *line.split())
    assert words.split() == [expected]
