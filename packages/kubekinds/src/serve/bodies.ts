// From the bytes of a request to the value that the cluster takes.
import type { IncomingMessage } from "node:http";
import type { RequestOptions } from "@kubekinds/cluster";
import { type ApiRequest, badRequest, patchTypesOf, StatusError } from "@kubekinds/cluster/internal/server";
import { formatField, MAX_REQUEST_SIZE, show } from "@kubekinds/runtime/internal";
import { DocumentMap, DocumentReader, type Source, splitDocuments } from "@kubekinds/yaml/internal";
import { refuseFloatsAsIntegers } from "./floats.js";

export type Body = Pick<RequestOptions, "body" | "contentType" | "duplicateFields">;

const PROTOBUF = "application/vnd.kubernetes.protobuf";
/** The server too reports no more than this many repeated fields. */
const MAX_REPEATS = 100;
const MAX_FIELD_LENGTH = 1000;

/** What is past the limit is read and dropped, because a client that is still sending would miss the reply. */
function readBytes(message: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const refuse = (): void => {
      chunks.length = 0;
      message.off("data", keep).resume();
      reject(new StatusError(413, "RequestEntityTooLarge", `a body may have at most ${MAX_REQUEST_SIZE} bytes`));
    };
    const keep = (chunk: Buffer): void => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_REQUEST_SIZE) refuse();
    };
    message.on("data", keep).on("error", () => reject(badRequest("the body ends early")));
    message.on("end", () => resolve(Buffer.concat(chunks)));
    if (Number(message.headers["content-length"]) > MAX_REQUEST_SIZE) refuse();
  });
}

function readDocument(source: Source): Body {
  const { value, problems } = new DocumentReader().read(source, MAX_REPEATS);
  const fault = problems.find(({ code }) => code !== "duplicate");
  if (!fault)
    return {
      body: value,
      duplicateFields: [...new Set(problems.map(({ path = [] }) => formatField(path).slice(0, MAX_FIELD_LENGTH)))],
    };
  const { line, column } = new DocumentMap(source).position(fault.offset);
  throw badRequest(`the body cannot be read at line ${line}, column ${column}: ${fault.message}`);
}

/** Two escapes that make one character, half of such a pair, or any other escape. */
const ESCAPE = /\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\./gi;

/** `JSON.parse` is the judge of syntax, but it rounds large integers and hides repeated keys. */
function readJson(text: string, request: ApiRequest, contentType: string): Body {
  try {
    JSON.parse(text);
  } catch {
    // Its message may quote a Secret.
    throw badRequest("the body is not JSON");
  }
  refuseFloatsAsIntegers(request, text, contentType);
  const wellFormed = text.replace(ESCAPE, (whole, half) => (half ? "\\ufffd" : whole));
  return readDocument({ text: wellFormed.replaceAll("\r", " "), line: 1, column: 1, json: true });
}

/** As on the server, only the first document counts. */
function readYaml(text: string): Body {
  for (const source of splitDocuments(text)) {
    const document = readDocument(source);
    if (document.body !== null) return document;
  }
  throw badRequest("the body has no document");
}

export async function readBody(message: IncomingMessage, request: ApiRequest): Promise<Body> {
  const { resource, server } = request;
  const bytes = await readBytes(message);
  const contentType = message.headers["content-type"]?.split(";")[0]?.trim().toLowerCase() || "application/json";
  if (message.method === "PATCH") {
    // The cluster refuses the other types.
    if (!patchTypesOf(resource).includes(contentType)) return { contentType };
    const read = contentType.endsWith("+yaml") ? readYaml : readJson;
    return { ...read(bytes.toString(), request, contentType), contentType };
  }
  if (bytes.length === 0 && message.method === "DELETE") return {};
  if (contentType === "application/json") return readJson(bytes.toString(), request, contentType);
  if (contentType === "application/yaml") return readYaml(bytes.toString());
  const takesProtobuf = !resource.strategy.custom || message.method === "DELETE";
  if (contentType !== PROTOBUF || !takesProtobuf) {
    const known = ["application/json", "application/yaml", ...(takesProtobuf ? [PROTOBUF] : [])].join(", ");
    const text = `the content type is ${show(contentType)}, but must be one of ${known}`;
    throw new StatusError(415, "UnsupportedMediaType", text);
  }
  const { decodeProtobuf } = await import("./protobuf.js");
  try {
    return { body: decodeProtobuf(bytes, server.context.release) };
  } catch (error) {
    throw badRequest((error as Error).message);
  }
}
