"""Textured ground."""

from arcade import ArcadeContext
from arcade.gl import Texture2D

from thumbdrive.systems.render.images import load_image
from thumbdrive.systems.render.painter import LENS, Lens

TILE = 32.0

_VERTEX = f"""#version 330
{LENS}
out vec2 place;
void main() {{
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, 0, 1);
    place = eye.xy + gl_Position.xy * inverse(mat2(axes));
}}
"""
_FRAGMENT = """#version 330
uniform sampler2D ground;
in vec2 place;
out vec4 pixel;
void main() { pixel = textureLod(ground, place / 32.0, 0.0); }
"""


class Surfaces:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._program = ctx.program(vertex_shader=_VERTEX, fragment_shader=_FRAGMENT)
        self._geometry = ctx.geometry(mode=ctx.TRIANGLE_STRIP)
        self._textures: dict[str, Texture2D] = {}

    def cover(self, name: str, lens: Lens) -> None:
        if name not in self._textures:
            image = load_image(f"ground/{name}")
            self._textures[name] = self._ctx.texture(image.size, data=image.tobytes())
        self._textures[name].use(0)
        lens.focus(self._program)
        self._ctx.disable(self._ctx.BLEND)
        self._geometry.render(self._program, vertices=4)
