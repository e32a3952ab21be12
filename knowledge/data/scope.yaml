# What puts a report that names no framework inside or outside deep learning. RE2 expressions, ignoring case.
inside:
  - \b(cuda|cudnn|cublas|nccl|nvcc|nvidia-smi|nvml|tensorrt|onnx\w*|tensors?|epochs?|batch.?size|dataloader|checkpoints?|finetun\w*|fine-tun\w*)\b
  - \b(transformers|diffusers|huggingface\w*|mmcv|mmdet|yolo\w*|ultralytics|comfyui|stable.diffusion|lora|llm|bert|resnet\w*|deepspeed|vllm|gradio|neural|inference|training)\b
  - \b(peft|trl|timm|triton|safetensors|tokenizers|bitsandbytes|xformers|flash.attn|detectron2|mmengine|mmseg|pycocotools|object_detection|load_dataset|fairseq|chumpy|imgaug|nvidia)\b|-packages[\\/](datasets|accelerate|lightning|apex)\b
  - \b(chatglm\w*|glm-?4\w*|qwen\w*|baichuan\w*|llama\w*|llava\w*|internlm\w*|internvl\w*|minicpm\w*|deepseek\w*|unsloth|modelscope|gguf|whisper\w*|\w*sovits|rvc|wav2lip|chattts|cosyvoice\w*|funasr|gfpgan|chatchat|torch_geometric|gnns?|gsplat|spconv|xtts\w*|coqui|monai|nnunet\w*|grounding.?dino|xtuner|pyannote|sdxl|controlnet|sentencepiece|tokenizer|from_pretrained|albumentations|insightface|train\.py)\b
  - \b(gym|gymnasium|stable.baselines3?|mujoco|reinforcement learning|tflite|segmentation (model|mask)s?|pretrained|pre-trained|fp16|bfloat16)\b
  - 训练|推理|模型|数据集|显存|深度学习|神经网络|卷积|微调|权重|张量
outside:
  - \bat [\w$.]+\([\w$]+\.(java|kt|scala):\d+\)|\bjava\.(lang|io|net|util)\.|\bnode_modules\b|\bnpm (err|error)\b|\bgoroutine \d+|\bpanicked at\b|\bSystem\.\w+Exception|\.(rb|php|go|rs|cs|swift|dart|tsx?|jsx?|vue):\d+
  - \b(django|flask|celery|sqlalchemy|psycopg2?|scrapy|ansible|odoo|selenium|pyqt\d?|pyside\d?|pygame|kivy|tkinter|wxpython|pywin32|win32api|lxml|gdal|geopandas|fiona|rasterio|qgis|arcpy|pyodbc|cx_oracle|cryptography|home.?assistant|airflow)\b
  - \b(node\.?js|npm|yarn|webpack|vite|electron|react|angular|vue|javascript|typescript|cargo|rustc|golang|gradle|maven|spring|tomcat|jvm|php|laravel|composer|ruby|rails|dotnet|flutter|xcode)\b
  - \b(mysql|mariadb|postgres\w*|mongodb?|redis|elasticsearch|kafka|nginx|apache2|sqlite3?|minecraft|steam|unity|unreal|blender|chrome|firefox|photoshop|excel|ffmpeg|obs|wine|vulkan|directx|matlab|rstudio|games?|gaming)\b
  - 游戏|浏览器|数据库|小程序|前端
