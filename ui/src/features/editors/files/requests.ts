import { api, http, invalidate, queryClient, type Schemas } from "@/api/client";
import { KINDS, type Kind } from "./kinds";

export type Opened = Schemas["Opened"];

const ROUTE = "/api/documents/{kind}";

export const documentQuery = (kind: Kind, file: string) =>
  api.queryOptions("get", ROUTE, { params: { path: { kind }, query: { file } } }, { gcTime: 0 });

export const fetchDocument = (kind: Kind, file: string) =>
  queryClient.fetchQuery(documentQuery(kind, file));

async function written(kind: Kind, request: Promise<{ data?: Opened }>): Promise<Opened> {
  const opened = (await request).data as Opened;
  const { queryKey } = documentQuery(kind, opened.file);
  // A read that began before the save would look like someone else's change.
  await queryClient.cancelQueries({ queryKey });
  queryClient.setQueryData(queryKey, opened);
  invalidate(`/api${KINDS[kind].url}`);
  return opened;
}

export const saveDocument = (kind: Kind, body: Schemas["DraftToSave"]) =>
  written(kind, http.PUT(ROUTE, { params: { path: { kind } }, body }));

export const createDocument = (kind: Kind, body: Schemas["DraftToCreate"]) =>
  written(kind, http.POST(ROUTE, { params: { path: { kind } }, body }));

export async function deleteDocument(kind: Kind, { file, version }: Opened) {
  await http.DELETE(ROUTE, { params: { path: { kind }, query: { file, version } } });
  await invalidate(`/api${KINDS[kind].url}`);
}
