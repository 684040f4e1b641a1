from typing import Annotated, Any, Literal

from typer import Option

from gazeplug.cli.output import AsJson, print_json, print_table, progress


def bench(
    height: Annotated[
        list[int] | None,
        Option(min=90, max=4320, help="Of a 16:9 frame; repeat it. [default: 720 1080 2160]"),
    ] = None,
    objects: Annotated[int, Option(min=0, max=100_000, help="Visible objects; 0 for no item buffer.")] = 100,
    method: Annotated[Literal["raw", "snap", "fused"], Option()] = "fused",
    input: Annotated[Literal["texture", "framebuffer", "array"], Option()] = "texture",
    saliency_size: int = 64,
    everything: Annotated[
        bool,
        Option("--everything", help="Add a map, changing properties, a 1000 Hz tracker and a recording."),
    ] = False,
    frames: Annotated[int, Option(min=1, max=1_000_000)] = 600,
    as_json: AsJson = False,
) -> None:
    """Time the hook on this machine, with frames that change and simulated gaze."""
    from contextlib import closing

    import gazeplug as gp
    from gazeplug.diagnostics.bench import Case, Scene, measure

    figures: dict[str, Any] = {}
    ctx = gp.headless_context()
    try:
        renderer = ctx.info["GL_RENDERER"]
        for rows in progress(height or [720, 1080, 2160], "Timing"):
            case = Case((rows * 16 // 9, rows), objects, method, input, saliency_size, everything)
            with closing(Scene(ctx, case.size, objects)) as scene:
                figures[f"{case.size[0]}x{rows}"] = measure(scene, case, frames)
    finally:
        ctx.release()
    if as_json:
        print_json({"renderer": renderer, "method": method, "objects": objects, "sizes": figures})
        return
    print_table(
        f"{method}, {objects} objects, on {renderer}: mean ms a frame",
        ["frame", "update, GPU included", "99th percentile", "calling thread", "99th percentile", "passes"],
        ([size, *(f"{value:.2f}" for value in row.values())] for size, row in figures.items()),
    )
