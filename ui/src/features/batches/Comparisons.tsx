import { Card } from "@/components/Page";
import { plural } from "@/lib/format";
import { Differences } from "./Differences";
import { namesOf, type Report } from "./report";

/** Each later agent, against the first. */
export function Comparisons({ report }: { report: Report }) {
  const [first, ...others] = namesOf(report);
  return report.result.comparisons.map((comparison, index) => (
    <Card
      key={others[index]}
      title={`${others[index]} against ${first}`}
      description={`Paired turn by turn: ${plural(comparison.candidate_calls, "call")} against ${comparison.reference_calls}`}
      flush
    >
      <Differences report={report} comparison={comparison} />
    </Card>
  ));
}
