"""A base encoder that is small enough to train in a test."""

from kgbuild.neural.pretrained import Pretrained

MINILM = Pretrained(
    name="sentence-transformers/all-MiniLM-L6-v2",
    tokenizer="sentence-transformers/all-MiniLM-L6-v2",
    sha256="53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
)
