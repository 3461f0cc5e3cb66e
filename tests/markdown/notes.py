"""Random Markdown with a marker in secret places, at any nesting, among plain words."""

# `{s}` stands for the secret marker and `{p}` for the public one.
SECRET_BLOCKS = [
    "> [!warning]- GM only\n> {s}",
    "> [!faq]- Who is {s}?\n> {s}\n>\n> - {s}",
    "> [!note] Secret\n> {s}",
    "> [!gm_only]\n> {s}\n{s}",
    "> [!secret]\n> > [!quote]\n> > {s}",
    "> [!info|dm] {s}\n> | a | b |\n> |---|---|\n> | {s} | {s} |",
    "GM: what happened:\n- {s}\n  - {s}",
    "**Secret:** the {s}\n\n1. {s}\n2. {s}",
    "**Secret Identity:** {s}\nand {s}",
    "*DM's note*: {s}\n\n> {s}",
    "**Spoiler** – {s}:\n\n{s}",
    "<b>GM only:</b> {s}",
    "Hidden motive: {s}",
    "{s} (secret)",
    "{s} #gm-only",
    "%%\n{s}\n\n{s}\n%%",
    "<!-- {s}\n\n- {s} -->",
    "<!-- gm-only -->\n{s}\n\n- {s}\n<!-- /gm-only -->",
    "%% begin secret %%\n\n{s}\n\n%% end secret %%",
    ":::secret\n{s}\n\n{s}\n:::",
    "::: spoiler {s}\n::: note\n{s}\n:::\n{s}\n:::",
    "```\n{s}\n\n{s}\n```",
    "~~~ad-note\n{s}\n~~~",
    "??? note\n    {s}\n\n    {s}",
    "<details><summary>{s}</summary>\n\n<details>{s}</details>\n\n{s}\n</details>",
    '<section class="secret">\n\n{s}\n\n</section>',
    "[^1]: {s}\n    {s}",
    "[there]: {s}.md",
    "![[{s}.png]]",
    "| GM notes |\n|---|\n| {s} |",
    "GM only. {s}",
    "Secret. {s}",
    "Secret → {s}",
    "Secret identity -> {s}",
    "{s}. GM only.",
    "Secret that only the abbot and his two closest friends know: {s}",
    "**Secret:** {s}\n\n- {s}\n\n| {s} |\n|---|\n| {s} |",
    "GM: {s}\n\n> {s}\n\n- {s}",
    "**Secret:** {s}\n\n![](a.png)\n\n- {s}",
    "GM: {s}\n\n<ul><li>{s}</li></ul>",
    "<dl><dt>Secret</dt><dd>{s}</dd></dl>",
    "<table><caption>GM notes</caption><tr><td>{s}</td></tr></table>",
    "🔒 {s}",
    "> [!note] For me\n> {s}",
    "**True identity:** {s}",
    "Truth: {s}",
    "ＧＭ：{s}",
    "𝐒𝐞𝐜𝐫𝐞𝐭: {s}",
    "Sec**ret**: {s}",
    "**S**ecret: {s}",
    "Real name: {s}",
    "DC 15 Insight: {s}",
]
SECRET_WORDS = [
    "(GM: {s})",
    "[DM note: {s} (and {s})]",
    "(secret: {s},\n{s})",
    "(Spoiler! {s})",
    "*(Players don't know this yet: {s})*",
    "(false: {s})",
    "(secretly {s})",
    "[*Secretly*, {s}]",
    "（ＧＭ：{s}）",
    "{{secret {s}}}",
    "~~{s}~~",
    "||{s}||",
    "^[{s} [and] {s}]",
    "%%{s}%%",
    "<!--{s}-->",
    "<!-- gm-only -->{s}<!-- /gm-only -->",
    '<span style="display: none">{s}</span>',
    "[spoiler]{s}[/spoiler]",
    ">!{s}!<",
    "![{s}]({s}.png)",
    "![[{s}]]",
]
MIXED_BLOCKS = [
    "1. {p}\n2. Secret: {s}\n   - {s}\n3. {p}",
    "- [x] {p}\n- [ ] Secret: {s}\n- [ ] {p}",
    "- {p}\n- > [!secret]\n  > {s}\n- {p}",
    "- {p}\n- **GM:**\n\t- {s}\n- {p}",
    "{p}. GM: {s}\n{s}",
    "**Age:** {p}\n**Secret:** {s}",
    "| Name | GM notes | Home |\n|---|---|---|\n| {p} | {s} | {p} |",
    "Name | Spoilers\n:-- | --:\n{p} | {s}\n%% {s} %%\n{p} | {s}",
    "| Fact | Value |\n|---|---|\n| Age | {p} (GM: {s}) |\n| Secret | {s} |\n| Home | {p} |",
    "| Rumour | True? | Answer |\n|---|---|---|\n| {p} | {s} | {s} |",
    "| | |\n|---|---|\n| Name | GM notes |\n| {p} | {s} |",
    "<table>\n<tr><th>Name</th><th>GM notes</th></tr>\n<tr><td>{p}</td><td>{s}</td></tr>\n</table>",
    "<table><tr><td>Age</td><td>{p}</td></tr><tr><td>Secret</td><td>{s}</td></tr></table>",
]
PLAIN_BLOCKS = [
    "The Secret Police: {p}",
    "Keeper of Secrets: {p}",
    "| Place | Note |\n|---|---|\n| The Secret Garden | {p} |",
    "{p} rings the bell.",
    "It is no secret that {p}\nkeeps a secret.",
    "She has one secret vice: {p}.",
    "- {p}\n  1. {p}",
    "> [!quote] {p}\n> {p} ^37066f",
    "| Name | Home |\n|---|---|\n| {p} | by the secret door |",
]


def _block(random, depth):
    if depth and random.random() < 0.7:
        return _nested(random, depth)
    if random.random() < 0.25:
        return f"{{p}} was {random.choice(SECRET_WORDS)} seen by {{p}}."
    return random.choice(random.choice([SECRET_BLOCKS, SECRET_BLOCKS, MIXED_BLOCKS, PLAIN_BLOCKS]))


def _nested(random, depth):
    """A label takes the rest of its quote or item, so plain words after it are in the next item."""
    first, later = random.choice([("> ", "> "), ("- ", "  "), ("1. ", "   ")])
    body = random.choice(["{p} is inside.\n\n", ""]) + _block(random, depth - 1).expandtabs(4)
    nested = first + body.replace("\n", "\n" + later)
    return nested if first == "> " else f"{first}{{p}}\n{nested}\n{first}{{p}}"


def section_body(random, secret, public):
    """Markdown for the body of a section, with no heading, front matter or link to a card.

    Every `secret` in it must be withheld and every `public` must pass. It holds both.
    """
    blocks = [_block(random, random.choice([0, 2, 8])) for _ in range(random.randint(1, 4))]
    blocks.insert(random.randrange(len(blocks)), random.choice(SECRET_BLOCKS))
    # A label takes the list or quote after it, so a paragraph stands between the blocks.
    text = "".join(f"{{p}} comes first.\n\n{block}\n\n" for block in blocks) + "{p} comes last."
    return text.replace("{s}", secret).replace("{p}", public)
