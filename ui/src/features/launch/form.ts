import type { Schemas } from "@/api/client";
import { objectOf, type Values } from "@/components/schema/shape";

export type TypedAgent = { provider: string; model: string; options: Values };

/** A string names an agent file. */
export type AgentChoice = string | TypedAgent;

/** What the user has chosen. An empty field, or no list of agents, leaves it to the default. */
export type Form = {
  agents?: AgentChoice[];
  template: string;
  script: string;
  turns: string;
  transport: string;
};

export const typedAgent = (provider: string): TypedAgent => ({ provider, model: "", options: {} });

function readAgent(text: string): AgentChoice {
  try {
    const { provider, model, options } = objectOf(JSON.parse(text));
    if (typeof provider !== "string") return text;
    return { provider, model: typeof model === "string" ? model : "", options: objectOf(options) };
  } catch {
    return text;
  }
}

export function requestedAgent(agent: AgentChoice) {
  if (typeof agent === "string") return agent;
  const options = Object.keys(agent.options).length ? agent.options : undefined;
  return { provider: agent.provider, model: agent.model.trim() || undefined, options };
}

export function readForm(query: URLSearchParams): Form {
  const agents = query.getAll("agent");
  return {
    agents: agents.length ? agents.filter(Boolean).map(readAgent) : undefined,
    template: query.get("template") ?? "",
    script: query.get("script") ?? "",
    turns: query.get("turns") ?? "",
    transport: query.get("transport") ?? "",
  };
}

export function writeForm({ agents, ...fields }: Form): URLSearchParams {
  const query = new URLSearchParams();
  // An empty `agent` tells "none" from "the default".
  for (const agent of agents?.length === 0 ? [""] : (agents ?? [])) {
    const requested = requestedAgent(agent);
    query.append("agent", typeof requested === "string" ? requested : JSON.stringify(requested));
  }
  for (const [key, value] of Object.entries(fields)) if (value) query.set(key, value);
  return query;
}

export const turnsProblem = (turns: string) =>
  /^\s*(0*[1-9]\d*)?\s*$/.test(turns) ? undefined : "Must be a whole number, from 1.";

/** Null until the form can be sent. */
export function launchOf(form: Required<Form>): Schemas["Launch"] | null {
  if (!form.agents.length || turnsProblem(form.turns)) return null;
  return {
    agents: form.agents.map(requestedAgent) as Schemas["Launch"]["agents"],
    template: form.template || undefined,
    script: form.script || undefined,
    num_turns: Number(form.turns) || undefined,
    transport: form.transport || undefined,
  };
}
