"""What an applicant downloads first, and what an upload adds to the server's memory: python -m benchmarks.weight"""

import re
from pathlib import Path

from benchmarks.timing import throwaway_site

LOADED = re.compile(r'<(?:script|img|link)\b[^>]*?(?:src|href)="(/[^"]+)"')


def main(folder: Path) -> None:
    from tests.siltline import test_commands as commands

    with commands.serving(folder, "--demo") as (server, site):
        for who, path in (None, "/"), ("applicant", "/mine/"):
            visitor = commands.Visitor(site, who)
            page = visitor.open(path)
            visitor.opener.addheaders.append(("Accept-Encoding", "gzip"))
            files = [page, *map(visitor.open, set(LOADED.findall(page.decode())))]
            print(f"{path}: {len(files)} files, {sum(map(len, files)) / 1024:.0f} KB as sent")
        Path(f"/proc/{server.pid}/clear_refs").write_text("5")  # Linux forgets the peak from making the demo.
        added = commands.assert_streams_250_mb_to_disk_and_refuses_one_byte_more(server, site)
        print(f"Two uploads of 250 MB raised the server's peak memory by {added:.0f} MB")


if __name__ == "__main__":
    with throwaway_site() as data:
        main(data)
