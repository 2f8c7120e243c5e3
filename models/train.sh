#!/usr/bin/env bash
# Trains one of the adapters that termqa ships: models/train.sh de|fr CORPORA WORK
# CORPORA has the folders en-de and en-fr, with the gzipped tab-separated files that the cards list.
set -euo pipefail
language=$1 corpora=$2/en-$1 work=$3/en-$1

# The most pairs to take from each corpus, spread evenly over it.
case $language in
    de) mix="wmt-news:36000 libreoffice-help:20000 debian-handbook:4100 mt-geneval:3000 tatoeba:3000" ;;
    fr) mix="europarl:50000 wmt-news:21000 libreoffice-help:10000 debian-handbook:3000 mt-geneval:3000" ;;
esac

mkdir -p "$work"
for part in $mix; do
    file=$corpora/${part%:*}.tsv.gz
    gzip -dc "$file" | awk -v all="$(gzip -dc "$file" | wc -l)" -v most="${part#*:}" \
        'int(NR * most / all) > int((NR - 1) * most / all)'
done > "$work/pairs.tsv"
cut -f1 "$work/pairs.tsv" > "$work/corpus.en"
cut -f2 "$work/pairs.tsv" > "$work/corpus.$language"

termqa model annotate "$work/corpus.en" "$work/corpus.$language" \
    --source-lang en --target-lang "$language" --out "$work/data"
termqa model train "$work/data" --base google-t5/t5-base --out "$work/model" \
    --steps 1200 --plain 0.3 --every 100
