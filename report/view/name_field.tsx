import { type JSX, useState } from "./preact.ts";
import { useView } from "./view_state.ts";

/** Where a community is named. The name holds from the first key, so that there is nothing to confirm or to lose. */
export function NameField({ place }: { place: number }): JSX.Element {
  const { nameOf, rename } = useView();
  // A name has no blanks at its ends, but one that is being typed may.
  const [typed, setTyped] = useState<string>();
  const onInput = ({ currentTarget: { value } }: { currentTarget: HTMLInputElement }) => {
    setTyped(value);
    rename(place, value);
  };
  return (
    <label class="name">
      Name
      <input
        value={typed ?? nameOf(place) ?? ""}
        placeholder="Call it something"
        maxLength={200}
        autocomplete="off"
        onInput={onInput}
        onBlur={() => setTyped(undefined)}
      />
    </label>
  );
}
