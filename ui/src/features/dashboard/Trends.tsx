import { Card } from "@/components/Page";
import { Segmented } from "@/components/Segmented";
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
  const { label } = figure(name);
  const measured = contenders.some(({ trend }) => trend.some((point) => point[name] != null));
  return (
    <Card
      title={`${label} over time`}
      description={whatAPointIs(periodS)}
      className="flex flex-col"
    >
      <div className="mb-3 overflow-x-auto">
        <Segmented
          label="Figure"
          value={name}
          onChange={onChange}
          options={TREND_NAMES.map((value) => ({ value, label: figure(value).short }))}
        />
      </div>
      {measured ? (
        <TrendChart contenders={contenders} name={name} />
      ) : (
        <p className="flex h-60 items-center justify-center text-faint">
          This was not measured in any of these runs.
        </p>
      )}
    </Card>
  );
}
