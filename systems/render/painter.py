"""The shader that draws quads. Edges are smoothed from their distance, so it needs no MSAA."""

import cmath
from typing import NamedTuple

from arcade import ArcadeContext
from arcade.gl import BufferDescription, Program

from thumbdrive.systems.render import glyphs, quads
from thumbdrive.systems.render.atlas import Atlas
from thumbdrive.systems.render.quads import Quads


class Lens(NamedTuple):
    """What a viewport shows, in any units."""

    x: float  # at its centre
    y: float
    width: float
    height: float
    angle: float  # radians
    pixel: float  # the size of one

    def focus(self, program: Program) -> None:
        """Set the uniforms that `LENS` declares."""
        turn = cmath.rect(2, -self.angle)
        across, up = turn / self.width, turn / self.height
        program["eye"] = (self.x, self.y, self.pixel)
        program["axes"] = (across.real, -across.imag, up.imag, up.real)


LENS = """
uniform vec3 eye;
uniform vec4 axes;
vec4 project(vec2 fromEye) { return vec4(dot(fromEye, axes.xy), dot(fromEye, axes.zw), 0, 1); }
"""

_VERTEX = f"""#version 330
{LENS}
in vec4 rect, form, detail, tint;
out vec2 local;  // like every length from here on, in pixels
flat out vec4 shape, extra, colour;
flat out float kind;

void main() {{
    vec2 size = abs(rect.zw) / eye.z;
    // Something thinner than a pixel is drawn a pixel wide, and fainter.
    vec2 faint = min(size, 1.0);
    size = max(size, 1.0);
    float soft = max(form.w / eye.z, 1.0);
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) - 0.5;
    local = corner * (size + soft);
    kind = form.y;
    bool image = kind >= {quads.IMAGE}.0;
    float radius = image ? 0.0 : form.z / eye.z, slide = image ? corner.y * form.z / eye.z : 0.0;
    vec2 along = vec2(cos(form.x), sin(form.x));
    vec2 offset = (local.x + slide) * along + local.y * vec2(-along.y, along.x);
    gl_Position = project(rect.xy - eye.xy + offset * eye.z);

    shape = vec4(size / 2.0, clamp(radius, 0.0, min(size.x, size.y) / 2.0), 1.0 / soft);
    extra = detail;
    if (!image) extra.x = detail.x > 0.0 ? max(detail.x / eye.z, 1.0) : 1e9;
    float alpha = abs(tint.a) / 255.0 * faint.x * faint.y;
    colour = vec4(tint.rgb / 255.0 * alpha, tint.a < 0.0 ? 0.0 : alpha);
}}
"""

_FRAGMENT = f"""#version 330
#define TEXTURED 0
uniform sampler2D atlas;
in vec2 local;
flat in vec4 shape, extra, colour;
flat in float kind;
out vec4 pixel;

void main() {{
    vec2 corner = abs(local) - shape.xy + shape.z;
    float outside = length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - shape.z;
    float cover = clamp(0.5 - outside * shape.w, 0.0, 1.0);
    pixel = colour;
    if (kind < {quads.IMAGE}.0) {{
        cover -= clamp(0.5 - (outside + extra.x) * shape.w, 0.0, 1.0);
        // The nudge keeps a mitre from running exactly through pixel centres.
        vec2 at = local + vec2(0.0137, 0.0);
        float reach = shape.x - shape.y;
        bool before = extra.y < 1e8 && at.x + reach < extra.y * at.y;
        bool beyond = extra.z < 1e8 && at.x - reach >= -extra.z * at.y;
        if (kind == {quads.STROKE}.0 && (before || beyond)) cover = 0.0;
    }}
#if TEXTURED
    else {{
        vec2 texels = extra.zw - extra.xy;
        vec2 at = (0.5 + vec2(0.5, -0.5) * local / shape.xy) * texels;
        at = extra.xy + clamp(at, vec2(0.5), texels - 0.5);
        vec4 texel = textureLod(atlas, at / vec2(textureSize(atlas, 0)), 0.0);
        if (kind == {quads.LETTER}.0) {{
            float inside = (texel.a - 0.5) * {4 * glyphs.SPREAD}.0 * shape.x / texels.x;
            texel = vec4(clamp(inside + 0.5, 0.0, 1.0));
        }} else if (kind == {quads.PAINTED}.0) {{
            float hue = max(texel.r, max(texel.g, texel.b)) - min(texel.r, min(texel.g, texel.b));
            pixel.rgb = mix(pixel.rgb, pixel.aaa, min(hue / (0.1 * texel.a + 1e-4), 1.0));
        }}
        pixel *= texel;
    }}
#endif
    pixel *= cover;
}}
"""


class Painter:
    def __init__(self, ctx: ArcadeContext) -> None:
        self.ctx, self.atlas = ctx, Atlas(ctx)
        # A software renderer runs both sides of a branch, and sampling is most of its work.
        self._plain, self._textured = (
            ctx.program(vertex_shader=_VERTEX, fragment_shader=_FRAGMENT, defines={"TEXTURED": on})
            for on in "01"
        )
        self._buffer = ctx.buffer(reserve=4 * quads.FLOATS, usage="stream")
        names = ["rect", "form", "detail", "tint"]
        layout = BufferDescription(self._buffer, "4f 4f 4f 4f", names, instanced=True)
        self._geometry = ctx.geometry([layout], mode=ctx.TRIANGLE_STRIP)

    def paint(self, batch: Quads, lens: Lens) -> None:
        """Draw quads in order, in one call."""
        if len(batch):
            textured = batch[:, quads.KIND].max() >= quads.IMAGE
            program = self._textured if textured else self._plain
            lens.focus(program)
            self.atlas.texture.use(0)
            self._buffer.orphan(batch.nbytes)
            self._buffer.write(batch.tobytes())
            blend(self.ctx)
            self._geometry.render(program, vertices=4, instances=len(batch))
            self.ctx.blend_func = self.ctx.BLEND_DEFAULT


def blend(ctx: ArcadeContext) -> None:
    """Our colours are premultiplied. Arcade's drawing needs its own function put back after."""
    ctx.enable(ctx.BLEND)
    ctx.blend_func = ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA
