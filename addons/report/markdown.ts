// A model's Markdown, laid out. Only the parser is borrowed: every tag is written here, and links, images and HTML stay text.
import { lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { type Html, html } from "../display/html.js";

const TAGS: Record<string, string> = {
  paragraph: "p",
  heading: "h3",
  blockquote: "blockquote",
  list_item: "li",
  strong: "strong",
};

export function markdownHtml(text: string): Html {
  // A bare value is not Markdown: "2024." would be an empty list, and "> 5" a quotation.
  if (!/\n|\*\*|`/.test(text)) return html`${text && html`<p>${text}</p>`}`;
  return html`${tokensHtml(lexer(text, { gfm: true }))}`;
}

function tokensHtml(tokens: Token[] = []): Html[] {
  return (tokens as MarkedToken[]).map(tokenHtml);
}

function tokenHtml(token: MarkedToken): Html {
  const tag = TAGS[token.type];
  // The asterisks in 2*3*4 and the underscores in __proto__ belong to the text, so single marks are never emphasis.
  if (tag && "tokens" in token && !token.raw.startsWith("__"))
    return html`<${tag}>${tokensHtml(token.tokens)}</${tag}>`;
  switch (token.type) {
    case "list":
      return token.ordered
        ? html`<ol start="${String(token.start)}">${tokensHtml(token.items)}</ol>`
        : html`<ul>${tokensHtml(token.items)}</ul>`;
    case "table":
      return tableHtml(token);
    case "code":
      return html`<pre>\n${token.text}</pre>`;
    case "codespan":
      return html`<code>${token.text}</code>`;
    case "escape":
      return html`${token.text}`;
    case "hr":
      return html`<hr>`;
    case "space":
      return html``;
    case "text":
      return html`${token.tokens ? tokensHtml(token.tokens) : token.raw}`;
    default:
      return html`${token.raw}`;
  }
}

function tableHtml({ header, rows }: Tokens.Table): Html {
  const line = (cells: Tokens.TableCell[], tag: string): Html =>
    html`<tr>${cells.map(({ align, tokens }) => html`<${tag} class="${align ?? ""}">${tokensHtml(tokens)}</${tag}>`)}</tr>`;
  const body = rows.map((row) => line(row, "td"));
  return html`<div class="grid" tabindex="0"><table><thead>${line(header, "th")}</thead><tbody>${body}</tbody></table></div>`;
}
