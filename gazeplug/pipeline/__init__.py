"""From samples and views to a `Focus`, without GL."""
