"""All that makes a shipped weight. Run each from the checkout, as README.md here says."""
