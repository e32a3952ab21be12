name: JAX
aliases: [jax]
distributions: [jax]
imports: [jax]
companions: [jaxlib, flax, optax, orbax-checkpoint, chex, dm-haiku, equinox, numpyro]
marks: [jaxlib, XlaRuntimeError, JaxRuntimeError, JAX_TRACEBACK_FILTERING, JAX_PLATFORMS, XLA_PYTHON_CLIENT_,
  TracerArrayConversionError, TracerBoolConversionError, TracerIntegerConversionError, ConcretizationTypeError,
  UnexpectedTracerError, DynamicJaxprTracer, jnp., flax.linen, flax.errors, flax.nnx, from flax, import flax]
shares: [transformers, diffusers, torch_dtype, bfc_allocator.cc]
env_command: python -c "import jax; jax.print_environment_info()"
env_fallback:
  - python -m pip show jax jaxlib
  - python -V
  - nvidia-smi
version_command: python -c "import jax; print(jax.__version__)"
template:
  - {key: framework_version, en: JAX version, zh: JAX 版本, required: true}
  - {key: python, en: Python version, zh: Python 版本, required: true}
  - {key: os, en: Operating system, zh: 系统环境}
  - {key: gpu, en: "Accelerator (GPU or TPU model)", zh: 加速卡（GPU 或 TPU）型号, required: true}
  - {key: log, en: Full log, zh: 日志信息, required: true}
  - {key: code, en: Code that reproduces it, zh: 复现代码}
