from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """An immutable record that refuses keys it does not know."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True
    )
