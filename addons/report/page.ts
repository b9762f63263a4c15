// The file around a report. It can be read with no script, and its policy lets it load nothing.
import { createHash } from "node:crypto";
import { type Html, html } from "../display/html.js";
import { writeAtomically } from "../storage/files.js";
import { packageVersion } from "../storage/revision.js";
import { SCRIPT } from "./script.js";
import { STYLE } from "./style.js";

export function writePage(path: string, kind: string, title: string, body: Html): Promise<void> {
  const policy = `default-src 'none'; style-src ${hashOf(STYLE)}; script-src ${hashOf(SCRIPT)}; base-uri 'none'; form-action 'none'`;
  const page = html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${{ markup: policy }}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${kind}: ${title}</title>
<style>${{ markup: STYLE }}</style>
</head>
<body class="${kind.toLowerCase()}">
<header><p class="kind">${kind}</p><h1>${title}</h1></header>
<main>
${body}
</main>
<footer>Made by plainloop ${packageVersion()}. This file holds all its data and makes no request.</footer>
<script>${{ markup: SCRIPT }}</script>
</body>
</html>
`;
  return writeAtomically(path, page.markup);
}

function hashOf(source: string): string {
  return `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
}
