export interface RemoteFile {
  name: string;
  bytes: number;
  sha256: string;
}

/** A model as its publisher offers it, pinned so that everyone runs the same weights. */
export interface Checkpoint {
  repository: string;
  revision: string;
  files: RemoteFile[];
}

const TOKENIZER: RemoteFile[] = [
  {
    name: "tokenizer.json",
    bytes: 2_104_556,
    sha256: "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
  },
  {
    name: "tokenizer_config.json",
    bytes: 3764,
    sha256: "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df",
  },
];

const LARGE: Checkpoint = {
  repository: "HuggingFaceTB/SmolLM2-1.7B-Instruct",
  revision: "31b70e2e869a7173562077fd711b654946d38674",
  files: [
    ...TOKENIZER,
    { name: "config.json", bytes: 908, sha256: "994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea" },
    {
      name: "model.safetensors",
      bytes: 3_422_777_952,
      sha256: "f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8",
    },
  ],
};

const MEDIUM: Checkpoint = {
  repository: "HuggingFaceTB/SmolLM2-360M-Instruct",
  revision: "a10cc1512eabd3dde888204e902eca88bddb4951",
  files: [
    ...TOKENIZER,
    { name: "config.json", bytes: 846, sha256: "224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee" },
    {
      name: "model.safetensors",
      bytes: 723_674_912,
      sha256: "e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e",
    },
  ],
};

const SMALL: Checkpoint = {
  repository: "HuggingFaceTB/SmolLM2-135M-Instruct",
  revision: "12fd25f77366fa6b3b4b768ec3050bf629380bac",
  files: [
    ...TOKENIZER,
    { name: "config.json", bytes: 861, sha256: "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a" },
    {
      name: "model.safetensors",
      bytes: 269_060_552,
      sha256: "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c",
    },
  ],
};

/** The models that `--model` knows by name. `embedded` is the first of them with our adapter. */
export const CHECKPOINTS: ReadonlyMap<string, Checkpoint> = new Map([
  ["embedded:base", LARGE],
  ["embedded:360m", MEDIUM],
  ["embedded:135m", SMALL],
]);

/** Such as `SmolLM2-1.7B-Instruct-Q8_0`. */
export function checkpointName({ repository }: Checkpoint): string {
  return `${repository.split("/")[1]}-Q8_0`;
}
