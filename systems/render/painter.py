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

# All that can be is worked out for each corner, as a software renderer pays for every pixel's sums.
_VERTEX = f"""#version 330
{LENS}
uniform vec2 texel;
in vec4 rect, form, detail, tint;
out vec4 local;  // from the centre, then from each mitre; in pixels, like every length below
out vec2 place;  // in the atlas
flat out vec4 shape, edge, region, colour;

void main() {{
    vec2 size = abs(rect.zw) / eye.z;
    // Something thinner than a pixel is drawn a pixel wide, and fainter.
    vec2 faint = min(size, 1.0);
    size = max(size, 1.0);
    int kind = int(form.y);
    bool image = kind >= {quads.IMAGE};
    float soft = max(form.w / eye.z, 1.0);
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) - 0.5, at = corner * (size + soft);
    float slide = image ? corner.y * form.z / eye.z : 0.0;
    vec2 along = vec2(cos(form.x), sin(form.x));
    vec2 offset = (at.x + slide) * along + at.y * vec2(-along.y, along.x);
    gl_Position = project(rect.xy - eye.xy + offset * eye.z);

    local = vec4(at, 1, 1);
    if (kind == {quads.STROKE}) {{
        // The nudge keeps a mitre from running exactly through pixel centres.
        float reach = (size.x - size.y) / 2.0, x = at.x + 0.0137;
        if (detail.y < 1e8) local.z = reach + x - detail.y * at.y;
        if (detail.z < 1e8) local.w = reach - x - detail.z * at.y;
    }}
    float radius = image ? 0.0 : clamp(form.z / eye.z, 0.0, min(size.x, size.y) / 2.0);
    float outline = image || detail.x <= 0.0 ? 1e9 : max(detail.x / eye.z, 1.0);
    shape = vec4(size / 2.0 - radius, 0.5 + radius / soft, 1.0 / soft);

    vec2 texels = detail.zw - detail.xy;
    place = (detail.xy + (0.5 + vec2(1, -1) * at / size) * texels) * texel;
    region = image ? (detail + vec4(0.5, 0.5, -0.5, -0.5)) * texel.xyxy : vec4(0);
    // What is sampled is scaled and shifted: to 1 for a shape, and to a sharp edge for a letter.
    float gain = kind == {quads.LETTER} ? {2 * glyphs.SPREAD}.0 * size.x / texels.x : float(image);
    float painted = kind == {quads.PAINTED} ? 10.0 : 0.0;
    edge = vec4(outline / soft, gain, image ? 0.5 - gain / 2.0 : 1.0, painted);
    float alpha = abs(tint.a) / 255.0 * faint.x * faint.y;
    colour = vec4(tint.rgb / 255.0 * alpha, tint.a < 0.0 ? 0.0 : alpha);
}}
"""

_FRAGMENT = """#version 330
#define TEXTURED 0
uniform sampler2D atlas;
in vec4 local;
in vec2 place;
flat in vec4 shape, edge, region, colour;
out vec4 pixel;

void main() {
    vec2 corner = abs(local.xy) - shape.xy;
    float outside = length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0);
    float inside = shape.z - outside * shape.w;
    float cover = clamp(min(inside, edge.x + 1.0 - inside), 0.0, 1.0);
    pixel = colour;
#if TEXTURED
    vec4 texel = textureLod(atlas, clamp(place, region.xy, region.zw), 0.0);
    float hue = max(texel.r, max(texel.g, texel.b)) - min(texel.r, min(texel.g, texel.b));
    pixel.rgb = mix(pixel.rgb, pixel.aaa, min(hue * edge.w, 1.0));
    pixel *= clamp(texel * edge.y + edge.z, 0.0, 1.0);
#endif
    pixel *= min(local.z, local.w) < 0.0 ? 0.0 : cover;
}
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
            if textured:
                program["texel"] = [1 / side for side in self.atlas.texture.size]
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
