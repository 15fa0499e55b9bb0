// Writes src/schema.ts from the API's OpenAPI document. With --check, fails if it is out of date.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { compile } from "json-schema-to-typescript";

const FILE = "src/schema.ts";
const PRINT_OPENAPI = `import json
from crowdgauge.api.app import create_app
print(json.dumps(create_app().openapi()))`;

type Body = { content?: Record<string, { schema?: object }>; required?: boolean };
type Parameter = { name: string; in: string; required?: boolean; schema: object };
type Operation = { parameters?: Parameter[]; requestBody?: Body; responses: Record<string, Body> };

// A title on a field would become a type of its own.
const { components, paths } = JSON.parse(
  execFileSync(resolve("../../.venv/bin/python"), ["-c", PRINT_OPENAPI], { encoding: "utf8" }),
  (key, value) => (key === "title" && typeof value === "string" ? undefined : value),
);
for (const [title, schema] of Object.entries<object>(components.schemas)) {
  Object.assign(schema, { title });
}

function object(properties: Record<string, unknown>, required = Object.keys(properties)) {
  return { type: "object" as const, properties, required };
}

function objectOf<T>(items: Record<string, T>, describe: (item: T) => unknown) {
  return object(Object.fromEntries(Object.entries(items).map(([k, v]) => [k, describe(v)])));
}

function body({ content }: Body) {
  if (!content) return object({ content: { tsType: "never" } }, []);
  // Where there is a choice, the pages ask for JSON.
  const json = content["application/json"];
  const kinds = json ? { "application/json": json } : content;
  return object({ content: objectOf(kinds, (each) => each.schema ?? {}) });
}

// The shape that openapi-fetch reads. Its own generator does not run on TypeScript 7.
function operation({ parameters = [], requestBody, responses }: Operation) {
  const needed = parameters.filter((each) => each.required);
  const places = objectOf(
    Object.groupBy(parameters, (each) => each.in),
    (group = []) =>
      object(
        Object.fromEntries(group.map((each) => [each.name, each.schema])),
        group.filter((each) => each.required).map((each) => each.name),
      ),
  );
  const successes = Object.entries(responses).filter(([status]) => status.startsWith("2"));
  return object(
    {
      parameters: parameters.length
        ? { ...places, required: [...new Set(needed.map((each) => each.in))] }
        : { tsType: "{ query?: never }" },
      ...(requestBody && { requestBody: body(requestBody) }),
      responses: objectOf(Object.fromEntries(successes), body),
    },
    ["parameters", "responses", ...(requestBody?.required ? ["requestBody"] : [])],
  );
}

const routes = objectOf<Record<string, Operation>>(paths, (each) => objectOf(each, operation));
const compiled = await compile({ ...routes, components } as object, "Paths", {
  additionalProperties: false,
  maxItems: 4,
  bannerComment: "// Written by `npm run types`, from the API's OpenAPI document.",
});
const types = compiled.replaceAll(/"(2\d\d)":/g, "$1:");

if (!process.argv.includes("--check")) {
  writeFileSync(FILE, types);
} else if (readFileSync(FILE, "utf8") !== types) {
  console.error(`${FILE} does not match the API; run \`npm run types\` in service/dashboard`);
  process.exit(1);
}
