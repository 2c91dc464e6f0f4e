import { FileDown } from "lucide-react";
import { LinkButton } from "@/components/Button";
import { Tip } from "@/components/Tip";

export function Download({ path }: { path: string }) {
  return (
    <Tip text="The file that --baseline takes. Commit it, and CI is held to these figures.">
      <LinkButton to={path} reloadDocument download size="sm" icon={FileDown}>
        Baseline file
      </LinkButton>
    </Tip>
  );
}
