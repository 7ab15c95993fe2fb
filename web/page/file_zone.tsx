import { inUnits, printable } from "../../core/text/wording.ts";
import { type JSX, useState } from "../../report/view/preact.ts";

interface FileZoneProps {
  title: string;
  hint: string;
  file?: File;
  onFiles(files: File[]): void;
}

/** Where a file is dropped or chosen. */
export function FileZone({ title, hint, file, onFiles }: FileZoneProps): JSX.Element {
  const [isOver, setOver] = useState(false);
  const onDrop = (event: DragEvent) => {
    event.preventDefault();
    event.stopPropagation();
    setOver(false);
    if (event.dataTransfer!.files.length > 0) onFiles([...event.dataTransfer!.files]);
  };
  const onChange = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    if (input.files!.length > 0) onFiles([...input.files!]);
    // So that the same file can be chosen again once it is corrected.
    input.value = "";
  };
  return (
    <div
      class={`zone${isOver ? " over" : ""}${file ? " filled" : ""}`}
      onDragOver={() => setOver(true)}
      onDragLeave={() => setOver(false)}
      onDrop={onDrop}
    >
      <label>
        <input type="file" aria-label={title} onChange={onChange} />
        <b>{title}</b>
        {file && (
          <span>
            {printable(file.name, 80)} <small>{inUnits(file.size)}</small>
          </span>
        )}
        {!file && (
          <span>
            Drop a file here, or <u>choose one</u>
          </span>
        )}
        <small>{hint}</small>
      </label>
      {file && (
        <button
          type="button"
          class="close"
          aria-label={`Remove ${printable(file.name)}`}
          onClick={() => onFiles([])}
        >
          ×
        </button>
      )}
    </div>
  );
}
