"""Downloads a SmolLM3 model, and writes it as GGUF.

    convert.py HUB_NAME DOWNLOADS OUTPUT
"""

import json
import re
import sys
from pathlib import Path

import gguf
import numpy
from huggingface_hub import snapshot_download


def tensors_of(path):
    """Yields each name and bfloat16 tensor of a safetensors file, as whole numbers."""
    data = numpy.memmap(path, mode="r")
    start = 8 + int(data[:8].view("<u8")[0])
    for name, entry in json.loads(data[8:start].tobytes()).items():
        if name != "__metadata__":
            assert entry["dtype"] == "BF16", entry
            first, last = entry["data_offsets"]
            yield name, data[start + first:start + last].view("<u2").reshape(entry["shape"])


def interleave(weights, heads):
    """llama.cpp rotates neighbouring rows, where the hub's layout pairs a head's two halves."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def add_shape(writer, config):
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def add_tokenizer(writer, folder):
    tokenizer = json.loads((folder / "tokenizer.json").read_text())
    vocabulary = tokenizer["model"]["vocab"] | {
        token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smaug-bpe")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    writer.add_add_bos_token(False)
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)


def main(name, downloads, output):
    folder = Path(snapshot_download(name, local_dir=downloads, allow_patterns=[
        "config.json", "tokenizer*.json", "chat_template.jinja", "model*.safetensors"]))
    config = json.loads((folder / "config.json").read_text())
    writer = gguf.GGUFWriter(output, "smollm3")
    add_shape(writer, config)
    add_tokenizer(writer, folder)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.SMOLLM3, config["num_hidden_layers"])
    heads = {"q": config["num_attention_heads"], "k": config["num_key_value_heads"]}
    for file in sorted(folder.glob("model*.safetensors")):
        for given, weights in tensors_of(file):
            if rotated := re.search(r"\.([qk])_proj\.", given):
                weights = interleave(weights, heads[rotated[1]])
            own = names.get_name(given, try_suffixes=(".weight",))
            if weights.ndim == 2:
                writer.add_tensor(own, weights, raw_dtype=gguf.GGMLQuantizationType.BF16)
            else:
                writer.add_tensor(own, (weights.astype("<u4") << 16).view("<f4"))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
