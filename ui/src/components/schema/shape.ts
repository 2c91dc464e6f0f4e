export type Values = Record<string, unknown>;

/** What a form needs from one node of a JSON Schema, with references and nullability unwrapped. */
export type Shape = {
  kind: "choice" | "text" | "number" | "list" | "group" | "json";
  nullable: boolean;
  integer: boolean;
  choices: unknown[];
  keywords: Values;
};

// References may go round in a circle.
const MAX_HOPS = 16;

export const isObject = (value: unknown): value is Values =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const objectOf = (value: unknown): Values => (isObject(value) ? value : {});

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** A parameter may be called "constructor". */
export const own = (values: Values, key: string) =>
  Object.hasOwn(values, key) ? values[key] : undefined;

export const asText = (value: unknown) =>
  typeof value === "string" ? value : (JSON.stringify(value) ?? "");

function follow(reference: string, root: unknown): Values {
  const steps = reference.split("/").slice(1);
  const unescaped = steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
  return objectOf(unescaped.reduce((node, step) => own(objectOf(node), step), root));
}

function flatten(node: unknown, root: unknown, hops = 0): Values {
  const { $ref, allOf, anyOf, oneOf, ...keywords } = objectOf(node);
  if (hops > MAX_HOPS) return keywords;
  const inner = (child: unknown) => flatten(child, root, hops + 1);

  const parts = listOf(allOf).map(inner);
  if (typeof $ref === "string" && $ref.startsWith("#")) parts.push(inner(follow($ref, root)));

  const branches = listOf(anyOf ?? oneOf).map(inner);
  const real = branches.filter((branch) => branch.type !== "null");
  if (real.length < branches.length) parts.push({ nullable: true });
  if (real.length === 1) parts.push(...real);
  else if (real.length && real.every((branch) => "const" in branch || "enum" in branch)) {
    parts.push({ enum: real.flatMap((branch) => branch.enum ?? [branch.const]) });
  }

  parts.push(keywords);
  const properties = Object.assign({}, ...parts.map((part) => objectOf(part.properties)));
  const required = parts.flatMap((part) => listOf(part.required));
  return Object.assign({}, ...parts, { properties, required });
}

export function shapeOf(node: unknown, root: unknown): Shape {
  const keywords = flatten(node, root);
  // Gemini's dialect writes types in capitals.
  const named = [keywords.type ?? []].flat().map((type) => String(type).toLowerCase());
  const types = named.filter((type) => type !== "null");
  const type = types.length === 1 ? types[0] : undefined;
  const listed = "const" in keywords ? [keywords.const] : listOf(keywords.enum);
  const allowed = listed.filter((choice) => choice !== null);
  const choices = type === "boolean" && !allowed.length ? [true, false] : allowed;

  function kind(): Shape["kind"] {
    if (choices.length) return "choice";
    if (type === "string") return "text";
    if (type === "number" || type === "integer") return "number";
    if (type === "array" && isObject(keywords.items)) return "list";
    return Object.keys(objectOf(keywords.properties)).length ? "group" : "json";
  }

  return {
    kind: kind(),
    nullable: keywords.nullable === true || named.includes("null") || listed.includes(null),
    integer: type === "integer",
    choices,
    keywords,
  };
}

export const requiredIn = ({ keywords }: Shape) => listOf(keywords.required).map(String);

/** A mapping with keys of any name, and text for their values. */
export const holdsTexts = ({ kind, keywords }: Shape) =>
  kind === "json" && objectOf(keywords.additionalProperties).type === "string";
