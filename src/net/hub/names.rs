//! What a model's name means on the hub.

/// The early models whose names have no owner. Any other name without one is sentence-transformers' own.
const OWNERLESS: &str = "\
    albert-base-v1 albert-base-v2 albert-large-v1 albert-large-v2 albert-xlarge-v1 albert-xlarge-v2 albert-xxlarge-v1 \
    albert-xxlarge-v2 bert-base-cased bert-base-cased-finetuned-mrpc bert-base-chinese bert-base-german-cased \
    bert-base-german-dbmdz-cased bert-base-german-dbmdz-uncased bert-base-multilingual-cased \
    bert-base-multilingual-uncased bert-base-uncased bert-large-cased bert-large-cased-whole-word-masking \
    bert-large-cased-whole-word-masking-finetuned-squad bert-large-uncased bert-large-uncased-whole-word-masking \
    bert-large-uncased-whole-word-masking-finetuned-squad camembert-base ctrl distilbert-base-cased \
    distilbert-base-cased-distilled-squad distilbert-base-german-cased distilbert-base-multilingual-cased \
    distilbert-base-uncased distilbert-base-uncased-distilled-squad distilbert-base-uncased-finetuned-sst-2-english \
    distilgpt2 distilroberta-base gpt2 gpt2-large gpt2-medium gpt2-xl openai-gpt roberta-base \
    roberta-base-openai-detector roberta-large roberta-large-mnli roberta-large-openai-detector t5-11b t5-3b t5-base \
    t5-large t5-small transfo-xl-wt103 xlm-clm-ende-1024 xlm-clm-enfr-1024 xlm-mlm-100-1280 xlm-mlm-17-1280 \
    xlm-mlm-en-2048 xlm-mlm-ende-1024 xlm-mlm-enfr-1024 xlm-mlm-enro-1024 xlm-mlm-tlm-xnli15-1024 xlm-mlm-xnli15-1024 \
    xlm-roberta-base xlm-roberta-large xlm-roberta-large-finetuned-conll02-dutch \
    xlm-roberta-large-finetuned-conll02-spanish xlm-roberta-large-finetuned-conll03-english \
    xlm-roberta-large-finetuned-conll03-german xlnet-base-cased xlnet-large-cased";

/// The repository that sentence-transformers would load for `name`, if it can be one.
pub fn repository_id(name: &str) -> Option<String> {
    let is_whole = name.contains('/') || OWNERLESS.split(' ').any(|known| known.eq_ignore_ascii_case(name));
    let id = if is_whole { name.to_owned() } else { format!("sentence-transformers/{name}") };
    id.splitn(2, '/').all(is_plain_name).then_some(id)
}

/// Safe as one segment of a path or a URL.
pub fn is_plain_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
}
