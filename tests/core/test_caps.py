import sys

import pytest

from miner.core import caps

MIB = 2**20


@pytest.mark.parametrize(
    ("own", "folder", "files"),
    [
        ("0::/jobs/ours", "jobs", ("memory.max", "memory.current", "inactive_file")),
        (
            "4:memory:/jobs/ours",
            "memory/jobs",
            ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
        ),
    ],
)
def test_a_container_s_cap_counts_less_its_use_but_for_cached_files(
    tmp_path, monkeypatch, own, folder, files
):
    (tmp_path / "own").write_text(f"1:cpu:/\n{own}\n")
    (tmp_path / folder / "ours").mkdir(parents=True)
    (tmp_path / folder / "ours" / files[0]).write_text("max")
    (tmp_path / folder / files[0]).write_text(str(100 * MIB))
    (tmp_path / folder / files[1]).write_text(str(70 * MIB))
    (tmp_path / folder / "memory.stat").write_text(f"anon 5\n{files[2]} {20 * MIB}\n")
    monkeypatch.setattr(caps, "CGROUPS", tmp_path)
    monkeypatch.setattr(caps, "OWN_CGROUPS", tmp_path / "own")

    assert caps.free_memory() == 50 * MIB


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce the cap")
def test_a_tight_ulimit_is_refused_in_one_line(cli):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (500 * MIB, 500 * MIB))

    done = cli("run", "anything", preexec_fn=cap)

    assert done.returncode == 2
    assert done.stderr == "miner: ulimit allows 500 MiB; miner needs 1,024 to start\n"
