"""OpenAI's Realtime models, deployed on Azure."""
