"""The judge: it scores answers against the truth by fixed rules, blind to who wrote them."""
