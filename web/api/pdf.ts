import {
  PDFContext,
  PDFHexString,
  PDFName,
  type PDFObject,
  PDFString,
  PDFWriter,
} from "@cantoo/pdf-lib";

/** A value of the page that the engine has drawn. web/plot/pdf.h has the notation. */
type Value = number | boolean | string | Value[] | Dictionary;
type Dictionary = { [key: string]: Value };

function entriesOf(context: PDFContext, dictionary: Dictionary) {
  return Object.fromEntries(
    Object.entries(dictionary).map(([key, value]) => [key, objectOf(context, value)]),
  );
}

function objectOf(context: PDFContext, value: Value): PDFObject {
  if (typeof value !== "object") return context.obj(value as number);
  if (Array.isArray(value)) return context.obj(value.map((entry) => objectOf(context, entry)));
  const { text, stream, base64, ...rest } = value;
  if (typeof text === "string") return PDFString.of(text);
  const entries = entriesOf(context, rest);
  const content =
    typeof base64 === "string"
      ? Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))
      : stream;
  if (content !== undefined)
    return context.register(context.flateStream(content as string | Uint8Array, entries));
  return rest.Type ? context.register(context.obj(entries)) : context.obj(entries);
}

/** Packs a page from the engine into a file. It has no date, so the same figure is the same bytes. */
export async function pdfOf(drawn: string): Promise<Uint8Array<ArrayBuffer>> {
  const { title, page }: { title: string; page: Dictionary } = JSON.parse(drawn);
  const context = PDFContext.create();
  const pages = context.nextRef();
  const leaf = context.obj(entriesOf(context, page));
  leaf.set(PDFName.of("Parent"), pages);
  context.assign(pages, context.obj({ Type: "Pages", Kids: [context.register(leaf)], Count: 1 }));
  context.trailerInfo.Root = context.register(context.obj({ Type: "Catalog", Pages: pages }));
  context.trailerInfo.Info = context.register(
    context.obj({ Title: PDFHexString.fromText(title), Creator: PDFString.of("Saddle") }),
  );
  return new Uint8Array(
    await PDFWriter.forContext(context, Number.POSITIVE_INFINITY).serializeToBuffer(),
  );
}
