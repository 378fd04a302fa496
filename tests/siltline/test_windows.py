"""What would break on Windows. The tests run on Linux, so most of these read the source."""

import ast
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from django.core.files.storage import default_storage

from records import tidying
from records.backup import restoring
from records.projects import actions as projects
from siltline import data_folder
from tests.office import pdf_file
from tests.plainness import source_files
from tests.services import ROOT

UNIX_MODULES = {"fcntl", "resource", "pwd", "grp", "termios", "tty", "pty", "syslog", "gunicorn"}
UNIX_NAMES = re.compile(
    r"os\.(nice|fork\w*|register_at_fork|f?chown|fchmod|link|symlink|mkfifo|gete?[ug]id|killpg|setsid|statvfs|uname"
    r"|sched_\w+|[gs]etpriority|getloadavg|sysconf|wait\w*|O_(DIRECTORY|NOFOLLOW|NONBLOCK|CLOEXEC))"
    r"|signal\.(SIG(?!INT$|TERM$|SEGV$|ABRT$|_)\w+|alarm|setitimer|pause)|socket\.AF_UNIX|time\.tzset|stat\.S_IRWX\w"
)
UNIX_OPTIONS = {"preexec_fn", "pass_fds"}
UNIX_TEXT = re.compile(r"%-[dmHIjMS]|^/(tmp|dev|proc|usr|etc)/|^fork(server)?$")
ASKS_THE_SYSTEM = re.compile(r"sys\.platform|os\.name|hasattr\((os|signal)")


def uses_the_computers_encoding(call):
    """On Windows that is not UTF-8."""
    options = {keyword.arg for keyword in call.keywords}
    name = ast.unparse(call.func).rpartition(".")[2]
    if "encoding" in options:
        return False
    if name in ("open", "fdopen", "TemporaryFile", "NamedTemporaryFile"):
        modes = [argument.value for argument in call.args if isinstance(argument, ast.Constant)]
        is_in_a_zip = "force_zip64" in options
        is_builtin_with_no_mode = isinstance(call.func, ast.Name) and name == "open" and not modes
        return is_builtin_with_no_mode or (bool({"r", "w", "a", "w+"} & set(modes)) and not is_in_a_zip)
    return (name, len(call.args)) in {("read_text", 0), ("write_text", 1)} or (name == "run" and "text" in options)


def is_unix_only(node):
    match node:
        case ast.Import():
            return any(alias.name.partition(".")[0] in UNIX_MODULES for alias in node.names)
        case ast.ImportFrom():
            names = [f"{node.module}.{alias.name}" for alias in node.names]
            return node.module in UNIX_MODULES or any(map(UNIX_NAMES.fullmatch, names))
        case ast.Attribute(value=ast.Name()):
            return UNIX_NAMES.fullmatch(f"{node.value.id}.{node.attr}")
        case ast.keyword():
            return node.arg in UNIX_OPTIONS
        case ast.Constant(value=str()):
            return UNIX_TEXT.search(node.value)
        case ast.Call(func=ast.Attribute(attr=name) | ast.Name(id=name)):
            return re.search("open|_text|File|run", name) and uses_the_computers_encoding(node)
    return False


def unix_only_lines(node):
    if isinstance(node, ast.If) and ASKS_THE_SYSTEM.search(ast.unparse(node.test)):
        return
    if is_unix_only(node):
        yield node.lineno
    for inner in ast.iter_child_nodes(node):
        yield from unix_only_lines(inner)


def test_the_source_uses_nothing_that_windows_lacks_without_asking_first():
    faults = ["import fcntl", "os.nice(1)", "signal.SIGKILL", "f'{day:%-d}'", "path.read_text()", "open(path)"]
    assert list(unix_only_lines(ast.parse("\n".join(faults)))) == [1, 2, 3, 4, 5, 6]
    found = []
    for file in source_files():
        found += [f"{file}:{line}" for line in unix_only_lines(ast.parse(file.read_bytes()))]
    assert found == []


def test_windows_can_check_out_every_file_and_install_every_dependency():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    names = []
    for folder in "templates", "static", "docs", "ordinances":
        names += [str(path.relative_to(ROOT)).lower() for path in (ROOT / folder).rglob("*")]
    assert [name for name in names if re.search(r'[<>:"|?*\\]|[ .]$|/(con|prn|aux|nul|com\d)\b', name)] == []
    assert len(set(names)) == len(names)
    [gunicorn] = [line for line in project["project"]["dependencies"] if line.startswith("gunicorn")]
    assert gunicorn.endswith("sys_platform != 'win32'")
    assert [line for line in project["project"]["dependencies"] if ">=" not in line] == []


def test_a_restore_is_kept_out_while_any_server_lives(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    program = (
        "from django.conf import settings; from siltline import data_folder; "
        f"settings.configure(DATA_DIR={str(tmp_path)!r}); data_folder.mark_in_use(); print(flush=True); input()"
    )
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": ROOT}
    servers = [subprocess.Popen([sys.executable, "-c", program], **options) for _ in range(2)]
    assert [server.stdout.readline() for server in servers] == [b"\n", b"\n"]
    for server in servers:
        with pytest.raises(BlockingIOError), data_folder.held_alone():
            pass
        server.kill()
        server.communicate()
    with data_folder.held_alone(), pytest.raises(BlockingIOError), data_folder.held_alone():
        pass


def test_a_backup_moves_between_systems_and_names_no_drive(settings):
    for old in r"C:\Packs\our-village", "/srv/packs/our-village":
        moved = restoring._unpack_files(None, {"ordinance": old, "members": {}})
        assert moved == str(settings.DATA_DIR / "packs" / "our-village")
    assert restoring._unpack_files(None, {"ordinance": "black-earth", "members": {}}) == "black-earth"
    assert [restoring._climbs_out(name) for name in ("documents/C:/x", "documents/ab/abcd")] == [True, False]


def test_a_file_that_is_removed_while_someone_reads_it_goes_later(
    office, settings, monkeypatch, django_capture_on_commit_callbacks
):
    tray = projects.note_tray(office.draft().project, office.applicant)
    tray.add(pdf_file("open.pdf"), kind="office", by=office.applicant)
    stored = Path(tray.uploads().get().file.path)

    def in_use(name):
        raise PermissionError(13, "The file is being used by another process")

    with monkeypatch.context() as windows, django_capture_on_commit_callbacks(execute=True):
        windows.setattr(default_storage, "delete", in_use)
        tray.remove()
    assert (tray.uploads().exists(), stored.exists()) == (False, True)
    for mark in settings.FILE_UPLOAD_TEMP_DIR.iterdir():
        os.utime(mark, (0, 0))
    tidying.tidy()
    assert not stored.exists()
