import { ArrowRight, AudioLines, ListChecks, MessagesSquare } from "lucide-react";
import { LinkButton } from "@/components/Button";

const STEPS = [
  {
    icon: MessagesSquare,
    title: "A caller speaks",
    text: "VoxArena talks an agent through a scripted conversation, interruptions included.",
  },
  {
    icon: AudioLines,
    title: "The call is recorded",
    text: "Both sides are on one clock, so you can listen to any gap or overlap.",
  },
  {
    icon: ListChecks,
    title: "The recording is scored",
    text: "Latency, tool accuracy, hallucinations and cost appear here, agent beside agent.",
  },
];

export function Welcome() {
  return (
    <div className="mx-auto flex max-w-3xl flex-col items-center pt-8 text-center md:pt-[14vh]">
      <h2 className="font-semibold text-2xl tracking-tight">Hear how your voice agent does</h2>
      <p className="mt-2 max-w-md text-balance text-[15px] text-muted leading-6">
        Nothing has been run in this folder yet. The built-in local agent needs no API key.
      </p>
      <LinkButton to="/launch" variant="primary" className="mt-6 h-9 px-4">
        Place your first call
        <ArrowRight className="size-3.5" />
      </LinkButton>
      <ol className="mt-12 grid w-full rounded-lg border text-left max-md:divide-y md:grid-cols-3 md:divide-x">
        {STEPS.map(({ icon: Icon, title, text }) => (
          <li key={title} className="p-4">
            <h3 className="flex items-center gap-2 font-medium">
              <Icon className="size-4 text-faint" />
              {title}
            </h3>
            <p className="mt-1.5 text-muted">{text}</p>
          </li>
        ))}
      </ol>
      <p className="mt-4 text-faint text-xs">
        Calls that you place with <code className="text-muted">voxarena run</code> in this folder
        appear here too.
      </p>
    </div>
  );
}
