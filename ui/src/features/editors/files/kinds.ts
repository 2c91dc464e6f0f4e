import { Bot, LayoutTemplate, MessagesSquare } from "lucide-react";
import { objectOf } from "@/components/schema/shape";

export type Kind = "script" | "template" | "agent";

export const KINDS = {
  script: {
    title: "Scripts",
    url: "/scripts",
    icon: MessagesSquare,
    about: "A script is the caller's side of a call: what is said, and what the agent should do.",
    blank: (name: string) => ({ name, turns: [{ id: "t01", text: "Hello." }] }),
  },
  template: {
    title: "Templates",
    url: "/templates",
    icon: LayoutTemplate,
    about: "A template is the job: a prompt, tools with their mocks, and a starting state.",
    blank: (id: string) => ({
      id,
      system_prompt: "You answer the phone. Reply in one short sentence.",
      utterances: [{ id: "t01", text: "Hello." }],
    }),
  },
  agent: {
    title: "Agents",
    url: "/agents",
    icon: Bot,
    about: "An agent is a contender: a provider, a model and its options.",
    blank: (name: string) => ({ name, provider: "local" }),
  },
};

export const simulatedScript = (name: string) => ({
  name,
  personas: [{ name: "regular", prompt: "You are friendly, and speak in short sentences." }],
  scenarios: [{ name: "hours", goal: "Find out when they are open on Saturday." }],
});

export const urlOf = (kind: Kind, file: string) =>
  `${KINDS[kind].url}/${file.split("/").map(encodeURIComponent).join("/")}`;

export const stemOf = (file: string) => file.replace(/^.*\//, "").replace(/\.[^.]*$/, "");

/** What a launch calls it. */
export function referenceOf(kind: Kind, file: string, data: unknown): string {
  if (kind === "script") return `script/${file}`;
  return String(objectOf(data)[kind === "template" ? "id" : "name"] || stemOf(file));
}

/** A copy must not answer to its original's name. */
export function withName(kind: Kind, data: unknown, name: string): unknown {
  const values = objectOf(data);
  if (kind !== "template") return values.name ? { ...values, name } : data;
  return { ...values, ...(values.id ? { id: name } : {}), ...(values.name ? { name } : {}) };
}
