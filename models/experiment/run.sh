#!/usr/bin/env bash
# Compares the three schemes with a baseline: run.sh eu-es|en-de small|paper DATA WORK
# DATA has train/eu-es, train/en-de and glossaries/apertium.eu-es.tsv. Run it again to resume.
set -euo pipefail
pair=$1 size=$2 data=$3 work=$4/$1
source=${pair%-*} target=${pair#*-}
mkdir -p "$work"

gzip -dc "$data/train/$pair"/*.tsv.gz > "$work/pairs.tsv"
cut -f1 "$work/pairs.tsv" > "$work/corpus.$source"
cut -f2 "$work/pairs.tsv" > "$work/corpus.$target"
corpus=("$work/corpus.$source" "$work/corpus.$target" --source-lang "$source" --target-lang "$target")

if [ "$pair" = eu-es ]; then
    awk -F'\t' 'BEGIN { print "eu\tes" } $3 == "n" || $3 == "adj" { print $1 "\t" $2 }' \
        "$data/glossaries/apertium.eu-es.tsv" > "$work/dictionary.tsv"
    baseline=$work/baseline
    training=(--trainer opennmt) first=() tuning=()
    if [ "$size" = small ]; then
        # In the last third of each run, the learning rate falls to a twentieth.
        for steps in 18000 3500; do
            cat "$(dirname "$0")/small.toml" - > "$work/$steps.toml" <<< "train_steps = $steps
start_decay_steps = $((steps * 2 / 3))
decay_steps = $((steps / 60))"
        done
        first=(--config "$work/18000.toml" --plain 1 --no-moses)
        tuning=(--config "$work/3500.toml" --plain 0.3 --swapped 0.8 --rate 0.3)
    fi
else
    termqa model annotate "${corpus[@]}" --out "$work/mined"
    cp "$work/mined/dictionary.tsv" "$work/dictionary.tsv"
    baseline=google-t5/t5-small
    training=() tuning=(--steps 20000 --every 1000)
    if [ "$size" = small ]; then
        tuning=(--steps 400 --plain 0.3)
    fi
fi

models=(--model "$baseline")
for scheme in morph-masking copy-and-inflect replace; do
    # The seed is the same, so all schemes have the same pairs, terms, swaps and test.
    termqa model annotate "${corpus[@]}" --terms "$work/dictionary.tsv" --scheme $scheme \
        --out "$work/data-$scheme"
    if [ "$pair" = eu-es ] && [ ! -d "$baseline/ctranslate2" ]; then
        termqa model train "$work/data-$scheme" --out "$baseline" "${training[@]}" "${first[@]}"
    fi
    if [ ! -d "$work/$scheme/ctranslate2" ]; then
        termqa model train "$work/data-$scheme" --out "$work/$scheme" --base "$baseline" \
            "${training[@]}" "${tuning[@]}"
    fi
    models+=(--model "$work/$scheme")
done

termqa model evaluate "$work/data-morph-masking" "${models[@]}" | tee "$work/results.txt"
