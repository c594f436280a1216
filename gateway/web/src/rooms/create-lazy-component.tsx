import type { FunctionComponent } from "preact";
import { Await } from "../ui/states";
import { useLoad } from "../ui/useLoad";

/** Returns a component that calls `load` at its first render, so that its code is not part of the first load. */
export function createLazyComponent<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  let cached: FunctionComponent<Props> | undefined;
  return (props) => {
    const result = useLoad("", async () => (cached ??= await load()));
    return <Await value={{ ...result, data: cached }}>{(Component) => <Component {...props} />}</Await>;
  };
}
