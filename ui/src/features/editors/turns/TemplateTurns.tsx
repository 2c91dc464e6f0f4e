import { api } from "@/api/client";
import { LinkButton } from "@/components/Button";
import { Select } from "@/components/Form";
import { Card } from "@/components/Page";
import { objectOf } from "@/components/schema/shape";
import { useDraft } from "../draft/context";
import { asList, textOf, valueAt } from "../draft/data";
import { Notes } from "../fields/Notes";
import { EVERY } from "../files/FileList";
import { referenceOf, urlOf } from "../files/kinds";
import { Turns } from "./Turns";
import { WholeCall } from "./WholeCall";

/** A template's default script: turns of its own, or a link to a script's file. */
export function TemplateTurns() {
  const { data, file, set } = useDraft();
  const { script, utterances, ...rest } = objectOf(data);
  const scripts = api.useQuery("get", "/api/scripts", EVERY).data?.items ?? [];
  const link = textOf(script);
  const linked = scripts.find(({ path }) => `../${path}` === link);
  const place = valueAt(utterances, ["turns"]) ? ["utterances", "turns"] : ["utterances"];
  const tools = asList(rest.tools).map((tool) => ({
    name: textOf(objectOf(tool).name),
    parameters: objectOf(tool).parameters,
  }));

  // Offered only where it would discard no turn.
  const source = (link || !asList(valueAt(data, place)).length) && (
    <Select
      aria-label="Where the turns are"
      className="w-56"
      value={link}
      onChange={({ target }) => set([], target.value ? { ...rest, script: target.value } : rest)}
    >
      <option value="">Written in this template</option>
      {link && !linked && <option>{link}</option>}
      {scripts.map(({ path }) => (
        <option key={path} value={`../${path}`}>
          {path}
        </option>
      ))}
    </Select>
  );

  if (!link) {
    return (
      <>
        <Turns place={place} tools={tools} actions={source} />
        {asList(valueAt(data, place)).length > 0 && <WholeCall place={["utterances"]} />}
      </>
    );
  }
  const query = new URLSearchParams({ template: referenceOf("template", file, data) });
  return (
    <Card title="Turns" actions={source}>
      <div className="flex flex-col items-start gap-3">
        <p className="text-muted">The turns are kept in a separate script.</p>
        <Notes place={["script"]} />
        {linked && (
          <LinkButton to={`${urlOf("script", linked.file)}?${query}`}>
            Edit {linked.path}
          </LinkButton>
        )}
      </div>
    </Card>
  );
}
