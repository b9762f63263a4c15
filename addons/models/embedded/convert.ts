import { createWriteStream } from "node:fs";
import { open, readFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { buildGgufHeader, type GGUFTypedMetadata, GGUFValueType as Type } from "@huggingface/gguf";
import { Q8_0, quantise } from "./quantise.js";
import { listTensors, type Tensor } from "./safetensors.js";

interface Config {
  max_position_embeddings: number;
  hidden_size: number;
  num_hidden_layers: number;
  intermediate_size: number;
  num_attention_heads: number;
  num_key_value_heads: number;
  rms_norm_eps: number;
  rope_theta: number;
  bos_token_id: number;
  eos_token_id: number;
}

interface Tokenizer {
  added_tokens: { id: number }[];
  model: { vocab: Record<string, number>; merges: string[] };
}

const ALIGNMENT = 32;
const FLOAT32 = { tensorType: 0, fileType: 0, blockWeights: 1, blockBytes: 4 };

const GGUF_NAMES = Object.entries({
  "model.embed_tokens": "token_embd",
  "model.norm": "output_norm",
  "model.layers": "blk",
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  "self_attn.q_proj": "attn_q",
  "self_attn.k_proj": "attn_k",
  "self_attn.v_proj": "attn_v",
  "self_attn.o_proj": "attn_output",
  "mlp.gate_proj": "ffn_gate",
  "mlp.up_proj": "ffn_up",
  "mlp.down_proj": "ffn_down",
});

/** Writes a SmolLM2 checkpoint, as its publisher ships it, in the GGUF format that llama.cpp runs. */
export async function convert(folder: string, target: string, onProgress: (fraction: number) => void): Promise<void> {
  const json = async <T>(name: string): Promise<T> => JSON.parse(await readFile(join(folder, name), "utf8"));
  const config = await json<Config>("config.json");
  const { chat_template } = await json<{ chat_template: string }>("tokenizer_config.json");
  const fields = {
    ...modelFields(config),
    ...tokenizerFields(await json("tokenizer.json"), config, chat_template),
  };

  const source = await open(join(folder, "model.safetensors"));
  try {
    const tensors = await listTensors(source);
    await pipeline(async function* () {
      yield await header(fields, tensors);
      for (const [index, tensor] of tensors.entries()) {
        const weights = interleaveRotaryHalves(tensor, await tensor.read(), config);
        const bytes = formatOf(tensor) === Q8_0 ? quantise(weights) : Buffer.from(weights.buffer);
        yield Buffer.concat([bytes], aligned(bytes.length));
        onProgress((index + 1) / tensors.length);
      }
    }, createWriteStream(target));
  } finally {
    await source.close();
  }
}

type MetadataField = { type: Type; subType?: Type; value: unknown };
const whole = (value: number): MetadataField => ({ type: Type.UINT32, value });
const real = (value: number): MetadataField => ({ type: Type.FLOAT32, value });
const text = (value: string): MetadataField => ({ type: Type.STRING, value });
const list = (subType: Type, value: unknown[]): MetadataField => ({ type: Type.ARRAY, subType, value });

function modelFields(config: Config): Record<string, MetadataField> {
  return {
    "general.architecture": text("llama"),
    "general.file_type": whole(Q8_0.fileType),
    "llama.context_length": whole(config.max_position_embeddings),
    "llama.embedding_length": whole(config.hidden_size),
    "llama.block_count": whole(config.num_hidden_layers),
    "llama.feed_forward_length": whole(config.intermediate_size),
    "llama.attention.head_count": whole(config.num_attention_heads),
    "llama.attention.head_count_kv": whole(config.num_key_value_heads),
    "llama.attention.layer_norm_rms_epsilon": real(config.rms_norm_eps),
    "llama.rope.freq_base": real(config.rope_theta),
    "llama.rope.dimension_count": whole(config.hidden_size / config.num_attention_heads),
  };
}

function tokenizerFields(
  { model, added_tokens }: Tokenizer,
  config: Config,
  template: string,
): Record<string, MetadataField> {
  const [NORMAL, CONTROL] = [1, 3];
  const vocabulary = Object.entries(model.vocab).sort(([, a], [, b]) => a - b);
  const controls = new Set(added_tokens.map(({ id }) => id));
  return {
    "tokenizer.ggml.model": text("gpt2"),
    "tokenizer.ggml.pre": text("smollm"),
    "tokenizer.ggml.tokens": list(
      Type.STRING,
      vocabulary.map(([token]) => token),
    ),
    "tokenizer.ggml.token_type": list(
      Type.INT32,
      vocabulary.map(([, id]) => (controls.has(id) ? CONTROL : NORMAL)),
    ),
    "tokenizer.ggml.merges": list(Type.STRING, model.merges),
    "tokenizer.ggml.bos_token_id": whole(config.bos_token_id),
    "tokenizer.ggml.eos_token_id": whole(config.eos_token_id),
    "tokenizer.ggml.add_bos_token": { type: Type.BOOL, value: false },
    "tokenizer.chat_template": text(template),
  };
}

/** The metadata, then each tensor's name, shape, type and place. */
async function header(fields: Record<string, MetadataField>, tensors: Tensor[]): Promise<Uint8Array> {
  const u32 = (n: number): Uint32Array<ArrayBuffer> => Uint32Array.of(n);
  const u64 = (n: number): BigUint64Array<ArrayBuffer> => BigUint64Array.of(BigInt(n));
  let offset = 0;
  const descriptions = tensors.flatMap((tensor) => {
    const name = GGUF_NAMES.reduce((renamed, [from, to]) => renamed.replace(from, to), tensor.name);
    const { tensorType, blockWeights, blockBytes } = formatOf(tensor);
    const description = [
      u64(name.length),
      name,
      u32(tensor.shape.length),
      ...tensor.shape.toReversed().map(u64),
      u32(tensorType),
      u64(offset),
    ];
    offset += aligned((tensor.shape.reduce((a, b) => a * b) / blockWeights) * blockBytes);
    return description;
  });
  const counts = {
    version: whole(3),
    tensor_count: { type: Type.UINT64, value: BigInt(tensors.length) },
    kv_count: { type: Type.UINT64, value: BigInt(Object.keys(fields).length) },
  };
  const index = new Blob(descriptions);
  const blob = await buildGgufHeader(index, { ...counts, ...fields } as GGUFTypedMetadata, {
    littleEndian: true,
    tensorInfoByteRange: [0, index.size],
  });
  return new Uint8Array(await blob.arrayBuffer());
}

/** The checkpoint keeps the two rotary halves of each attention head apart; llama.cpp wants their rows in turn. */
function interleaveRotaryHalves({ name, shape }: Tensor, weights: Float32Array, config: Config): Float32Array {
  if (!/\.[qk]_proj\./.test(name)) return weights;
  const [rows = 0, width = 0] = shape;
  const headSize = config.hidden_size / config.num_attention_heads;
  const result = new Float32Array(weights.length);
  for (let row = 0; row < rows; row++) {
    const within = row % headSize;
    const from = row - within + Math.floor(within / 2) + (within % 2) * (headSize / 2);
    result.set(weights.subarray(from * width, (from + 1) * width), row * width);
  }
  return result;
}

/** Only matrices are quantised. The vectors are small, and every value passes through them. */
function formatOf({ shape }: Tensor): typeof Q8_0 {
  return shape.length === 1 ? FLOAT32 : Q8_0;
}

function aligned(size: number): number {
  return Math.ceil(size / ALIGNMENT) * ALIGNMENT;
}
