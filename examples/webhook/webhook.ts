// An admission webhook for Deployments, and a conversion webhook for a CRD.
import { createServer, type Server, type ServerOptions } from "node:https";
import { json } from "node:stream/consumers";
import { AdmissionReview, type IAdmissionRequest, type IAdmissionResponse } from "@kubekinds/admission-v1";
import { ConversionReview } from "@kubekinds/apiextensions-v1";
import { Deployment } from "@kubekinds/apps-v1";

/** A newer cluster sends fields that these types lack, and that must not stop a webhook. */
const LENIENT = { unknownFields: "ignore", level: "schema" } as const;

/** Refuses an image with no fixed tag, and labels the Deployment with whoever applied it. */
function admit({ uid, object, userInfo }: IAdmissionRequest): IAdmissionResponse {
  // A mutating webhook is called before the server validates, so the object may be faulty. The server will say how.
  if (Deployment.check(object, LENIENT).length > 0) return { uid, allowed: true };
  const { metadata, spec } = Deployment.parse(object, LENIENT);
  const floating = spec?.template.spec?.containers.find(({ image = "" }) => !/[:@](?!latest$)[^/]+$/.test(image));
  if (floating) return { uid, allowed: false, status: { code: 403, message: `pin the image of ${floating.name}` } };
  const annotations = { ...metadata?.annotations, "example.com/applied-by": userInfo.username };
  const patch = [{ op: "add", path: "/metadata/annotations", value: annotations }];
  return { uid, allowed: true, patchType: "JSONPatch", patch: Buffer.from(JSON.stringify(patch)).toString("base64") };
}

export function reviewAdmission(body: unknown): AdmissionReview {
  const { request } = AdmissionReview.parse(body, LENIENT);
  if (!request) throw new Error("the review has no request");
  return new AdmissionReview({ response: admit(request) });
}

/** Version v1 of a Website calls its domain `host`, and v2 calls it `domain`. */
function convert(object: unknown, apiVersion: string): unknown {
  const { spec, ...rest } = object as { spec: { host?: string; domain?: string } };
  const name = spec.host ?? spec.domain;
  return { ...rest, apiVersion, spec: apiVersion.endsWith("/v1") ? { host: name } : { domain: name } };
}

export function reviewConversion(body: unknown): ConversionReview {
  const { request } = ConversionReview.parse(body, LENIENT);
  if (!request) throw new Error("the review has no request");
  const convertedObjects = request.objects.map((object) => convert(object, request.desiredAPIVersion));
  return new ConversionReview({ response: { uid: request.uid, convertedObjects, result: { status: "Success" } } });
}

/** The API server calls webhooks only over TLS. */
export function webhookServer(tls: ServerOptions): Server {
  return createServer(tls, async (request, response) => {
    try {
      const review = request.url?.startsWith("/convert") ? reviewConversion : reviewAdmission;
      const answer = review(await json(request));
      response.setHeader("content-type", "application/json").end(JSON.stringify(answer));
    } catch (error) {
      response.writeHead(400).end(String(error));
    }
  });
}
