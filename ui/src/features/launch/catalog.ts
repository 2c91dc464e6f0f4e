import { api, type Schemas } from "@/api/client";
import { type Form, typedAgent } from "./form";

export type Catalog = {
  providers: Schemas["ProviderView"][];
  agents: Schemas["AgentEntry"][];
  templates: Schemas["TemplateEntry"][];
  scripts: Schemas["ScriptEntry"][];
  transports: Schemas["TransportView"][];
};

export const WHOLE_LIST = { limit: 1000 };

/** All that can be launched, as one query. */
export function useCatalog() {
  const everything = { params: { query: WHOLE_LIST } };
  const providers = api.useQuery("get", "/api/providers", everything);
  const agents = api.useQuery("get", "/api/agents", everything);
  const templates = api.useQuery("get", "/api/templates", everything);
  const scripts = api.useQuery("get", "/api/scripts", everything);
  const transports = api.useQuery("get", "/api/transports", everything);
  const queries = [providers, agents, templates, scripts, transports];
  const data: Catalog | undefined = providers.data &&
    agents.data &&
    templates.data &&
    scripts.data &&
    transports.data && {
      providers: providers.data.items,
      agents: agents.data.items,
      templates: templates.data.items,
      scripts: scripts.data.items,
      transports: transports.data.items,
    };
  return {
    data,
    error: queries.find((query) => query.error)?.error,
    refetch: () => queries.map((query) => query.refetch()),
  };
}

export const folderOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/")));

/** The script itself, or those in the folder. */
export const scriptsAt = ({ scripts }: Catalog, path: string) =>
  scripts.filter((each) => each.path === path || folderOf(each.path) === path);

/** Never one that bills: a call that costs money is for the user to choose. */
function defaultAgents({ providers, agents }: Catalog) {
  const free = providers.filter((each) => !each.key_setting && each.capabilities.computes_locally);
  // The built-in agents' own provider is the one that needs no setting up.
  const preset = free.find(({ name }) =>
    agents.some((file) => file.built_in && file.provider === name),
  );
  const chosen = preset ?? free[0];
  return chosen ? [typedAgent(chosen.name)] : [];
}

/** Fills in what the command line would choose, so that the form shows what will be run. */
export function withDefaults(form: Form, catalog: Catalog): Required<Form> {
  const template = catalog.templates.find((each) =>
    form.template ? each.id.toLowerCase() === form.template.toLowerCase() : each.active,
  );
  const usual = catalog.scripts.filter((each) => /^utterances\.\w+$/i.test(each.file));
  const workdirs = usual.find((each) => !/\.json$/i.test(each.file)) ?? usual[0];
  const ownTurns = form.template && template?.turns !== 0;
  return {
    ...form,
    agents: form.agents ?? defaultAgents(catalog),
    template: template?.id ?? form.template,
    scripts: form.scripts.length || ownTurns || !workdirs ? form.scripts : [workdirs.path],
  };
}

/** Until the server has counted them. */
export function callsIn(form: Required<Form>, catalog: Catalog) {
  const scripts = [...new Set(form.scripts.flatMap((path) => scriptsAt(catalog, path)))];
  const calls = scripts.reduce((sum, each) => sum + (each.simulated_calls.length || 1), 0) || 1;
  return form.agents.length * calls * (Math.floor(Number(form.repeat)) || 1);
}
