"""The `jeongsan` command."""

import sys
from collections.abc import Sequence
from importlib import import_module

from jeongsan.cli.arguments import parse
from jeongsan.cli.invocation import Invocation
from jeongsan.cli.streams import guarded_streams, ignore_failed_clean_up
from jeongsan.engine.schema.setup import CampaignError
from jeongsan.wording import Complaint, Text

UNUSABLE, INTERRUPTED = 2, 130

_FILE_TROUBLE = Text(
    "A file can't be read or written. Check its name, and the space on the disk ({reason}).",
    "파일을 읽거나 쓸 수 없습니다. 파일 이름과 디스크 여유 공간을 확인해 주세요({reason}).",
)


def main(argv: Sequence[str] | None = None) -> int:
    with guarded_streams():
        return _run(argv)


def _run(argv: Sequence[str] | None) -> int:
    call = Invocation(parse(sys.argv[1:] if argv is None else argv))
    module, _, function = call.options.run.partition(":")
    try:
        status: int | None = getattr(import_module(f"{__name__}.{module}"), function)(call)
        sys.stdout.flush()
    except CampaignError as error:
        print(error, file=sys.stderr)
        return UNUSABLE
    except Complaint as complaint:
        if isinstance(complaint.__context__, OSError):
            ignore_failed_clean_up()
        call.complain(complaint.text)
        return UNUSABLE
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:  # a full disk, or a name too long
        ignore_failed_clean_up()
        call.complain(_FILE_TROUBLE(reason=str(error)))
        return UNUSABLE
    return status or 0
