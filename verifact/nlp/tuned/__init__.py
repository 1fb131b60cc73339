"""The tuned runtime: BERT and DeBERTa-v3 checkpoints as ONNX graphs, run without torch."""
