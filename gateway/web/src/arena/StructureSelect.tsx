import { Select } from "../ui/fields";
import type { Catalog } from "../wire/arena";
import { formatStructure } from "./format";
import { t } from "./strings";

export function StructureSelect({ structures }: Pick<Catalog, "structures">) {
  const options = structures.map(({ id, maxHands }): [string, string] => [
    id,
    `${formatStructure(id)} (${maxHands})`,
  ]);
  return <Select label={t("structureField")} name="structure" options={options} />;
}
