"""The commands that make what runners are shown."""

from pathlib import Path

from jeongsan.cli.invocation import Invocation
from jeongsan.wording import Complaint, Text
from jeongsan.workbook import files

_PICTURES_ONLY = Text(
    "--card and --organisers draw pictures, so the name after --out must end in .png.",
    "--card와 --organisers는 그림을 만듭니다. --out의 파일 확장자를 .png로 적어 주세요.",
)


def publish(call: Invocation) -> None:
    options, result = call.options, call.result()
    if call.out_is_a_folder and not options.reveal and options.card is None:
        from jeongsan.cli.drawing import draw_everything

        draw_everything(call, result, Path(options.out))
        return
    path = call.out(".xlsx") if options.reveal else call.out(".xlsx", ".png")
    is_picture = path.suffix.lower() == ".png"
    if not is_picture and (options.card is not None or options.organisers):
        raise Complaint(_PICTURES_ONLY)
    result = call.give(result)
    if is_picture:
        from jeongsan.cli.drawing import draw

        draw(call, result, {path: options.card}, options.public)
    elif options.reveal:
        from jeongsan.workbook.results import reveal_sheets
        from jeongsan.workbook.writer import write_sheets

        write_sheets(reveal_sheets(result), path)
        call.wrote(path)
    else:
        files.write_published(result, path, faction=options.faction)
        call.wrote(path)
