import { posix } from "node:path";
import { unzipSync } from "fflate";
import { SaxesParser } from "saxes";
import { PIECE_BYTES } from "./decode.js";
import { checkHeap, checkLimit } from "./limits.js";

export interface XmlElement {
  /** Without its namespace prefix. */
  name: string;
  attributes: Record<string, string | undefined>;
  text: string;
  children: XmlElement[];
}

/** A workbook is a zip file of XML parts. Links say where each part is. */
export class Parts {
  #unpacked = 0;

  constructor(readonly zip: Buffer) {}

  /** The elements with these names, one at a time, so that a sheet's XML is never in memory as a whole tree. */
  *elements(path: string | undefined, ...names: string[]): Generator<XmlElement> {
    const bytes = path && this.#unpack(path);
    if (!bytes) return;
    const parser = new SaxesParser({ position: false, xmlns: false });
    const open: XmlElement[] = [];
    const complete: XmlElement[] = [];
    parser.on("opentag", (tag) => {
      const name = tag.name.slice(tag.name.indexOf(":") + 1);
      if (open.length > 0 || names.includes(name))
        open.push({ name, attributes: tag.attributes, text: "", children: [] });
    });
    parser.on("closetag", () => {
      const element = open.pop();
      if (element) (open.at(-1)?.children ?? complete).push(element);
    });
    const addText = (text: string): void => {
      const element = open.at(-1);
      if (element) element.text += text;
    };
    parser.on("text", addText);
    parser.on("cdata", addText);
    const decoder = new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8");
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
      parser.write(decoder.decode(bytes.subarray(at, at + PIECE_BYTES), { stream: true }));
      yield* complete.splice(0);
    }
    parser.close();
  }

  /** The parts of one type, such as "worksheet", that a part links to. */
  links(from: string, type: string): { id?: string; path: string }[] {
    const { dir, base } = posix.parse(from);
    return [...this.elements(posix.join(dir, "_rels", `${base}.rels`), "Relationship")]
      .filter(({ attributes }) => attributes.Type?.endsWith(`/${type}`))
      .map(({ attributes: { Id, Target = "" } }) => ({ id: Id, path: posix.resolve(dir, Target) }));
  }

  #unpack(path: string): Uint8Array | undefined {
    const key = (name: string): string => posix.join("/", name.replaceAll("\\", "/")).toLowerCase();
    const found = unzipSync(this.zip, {
      filter: ({ name, size, originalSize }) => {
        if (key(name) !== key(path)) return false;
        this.#unpacked += Math.max(size, originalSize);
        checkLimit("bytes in an unpacked workbook", this.#unpacked, "Save the sheet as CSV.");
        checkHeap("xmlBytes", originalSize);
        return true;
      },
    });
    return Object.values(found)[0];
  }
}
