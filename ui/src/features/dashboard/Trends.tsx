import { Select } from "@/components/Form";
import { Card } from "@/components/Page";
import type { Contender } from "./contenders";
import { figure, TREND_NAMES, type TrendName } from "./figures";
import { TrendChart } from "./TrendChart";

type Props = {
  contenders: Contender[];
  periodS: number;
  name: TrendName;
  onChange: (name: TrendName) => void;
};

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

function whatAPointIs(periodS: number) {
  const [unit, seconds] = UNITS.find(([, length]) => length <= periodS) ?? [];
  if (!seconds) return "A point for each call.";
  return `A point pools ${periodS === seconds ? `one ${unit}` : `${periodS / seconds} ${unit}s`}.`;
}

export function Trends({ contenders, periodS, name, onChange }: Props) {
  const measured = contenders.some(({ trend }) => trend.some((point) => point[name] != null));
  return (
    <Card
      title="Trend"
      description={whatAPointIs(periodS)}
      actions={
        <Select
          aria-label="Figure"
          className="-my-1 -mr-2 text-xs *:first:h-7"
          value={name}
          onChange={(event) => onChange(event.target.value as TrendName)}
        >
          {TREND_NAMES.map((value) => (
            <option key={value} value={value}>
              {figure(value).label}
            </option>
          ))}
        </Select>
      }
    >
      {measured ? (
        <TrendChart contenders={contenders} name={name} />
      ) : (
        <p className="flex h-70 items-center justify-center text-faint">
          This was not measured in any of these runs.
        </p>
      )}
    </Card>
  );
}
