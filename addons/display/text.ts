import { show } from "./output.js";

/** Shows prose with computed figures. The text is read as Markdown, so quote a model or a file with `showCode`. */
export function showMarkdown(text: string): void {
  show({ "text/markdown": text, "text/plain": text });
}

/** Shows text exactly as it is, highlighted as TypeScript or as another `language`, such as "json", "sql" or "text". */
export function showCode(source: string, language = "typescript"): void {
  let fence = "```";
  while (source.includes(fence)) fence += "`";
  show({ "text/markdown": `${fence}${language}\n${source.trimEnd()}\n${fence}`, "text/plain": source.trimEnd() });
}
