"""Sphinx's settings for the site."""

from typing import Any

project = html_title = "Outputs and losses"
extensions = ["myst_nb", "sphinx.ext.githubpages"]
exclude_patterns = ["downloads"]
suppress_warnings = ["myst.header", "toc.not_included", "misc.highlighting_failure"]
smartquotes = False
highlight_language = "none"

myst_enable_extensions = ["dollarmath", "amsmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 6
nb_execution_mode = "off"
nb_code_prompt_show = "Show the code"
nb_code_prompt_hide = "Hide the code"
mathjax_path = "mathjax.js"
mathjax3_config = {"options": {"enableMenu": False}}  # the menu would fetch more files

html_theme = "sphinx_book_theme"
html_theme_options = {
    "use_download_button": False,
    "use_fullscreen_button": False,
    "navbar_persistent": [],  # or a second, empty header takes over the menu button
    "back_to_top_button": False,  # on a phone it covers the text
    "footer_content_items": [],
    "pygments_light_style": "github-light-high-contrast",
    "pygments_dark_style": "github-dark-high-contrast",
}
html_context = {"default_mode": "auto"}
html_static_path = ["assets"]  # its searchtools.js takes the place of Sphinx's
html_favicon = "assets/icon.svg"
html_css_files = ["site.css"]
html_js_files = ["site.js", "answers.js", "editor.js", "exercises.js"]
html_copy_source = False
html_use_index = False


def setup(app: Any) -> None:
    app.set_html_assets_policy("always")  # Sphinx cannot see maths inside <summary>
