"""Draw the thesis's Figure 2.1: a simplifier's cross-attention, with a panel for each SENTENCE."""

import click

from textaccess.errors import TextAccessError
from textaccess.plots.attention import cross_attention, draw_attention
from textaccess.plots.figure import check_plot_file

EXAMPLE = "Wind shear began to dramatically increase and a weakening trend began by early September."


@click.command(help=f"{__doc__} Control tokens such as <NbChars_0.60> may lead a sentence.")
@click.argument("plot", metavar="FILE")
@click.argument("sentences", nargs=-1, metavar="[SENTENCE]...")
@click.option("--model", help="A simplifier's name, folder or Hugging Face id.")
def main(plot: str, sentences: tuple[str, ...], model: str | None) -> None:
    try:
        check_plot_file(plot)
        draw_attention(cross_attention(sentences or [EXAMPLE], model), plot)
    except TextAccessError as error:
        click.echo(error, err=True)
        raise SystemExit(error.exit_status) from None


if __name__ == "__main__":
    main()
